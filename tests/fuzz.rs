//! Random text for every reader. `./dev fuzz` runs many more cases, from a fresh seed.

mod support;

use proptest::prelude::*;
use proptest::sample::select;
use support::*;
use threadgrid::app::{Language, link, snapshot};
use threadgrid::check::advice;
use threadgrid::check::analysis::NotCounted;
use threadgrid::check::formula::compile;
use threadgrid::kernel::writes::WriteFocus;
use threadgrid::model::{Extent, Launch, xyz};
use threadgrid::paste::{Offer, matching_kernel};
use threadgrid::quiz::mark;
use threadgrid::share::export;
use threadgrid::text::Locale;
use threadgrid::typed;
use threadgrid::typed::tidy;

const ARITHMETIC: &str = "0|1|8|255|0x|0xFFFFFFFF|4294967296|18446744073709551615|42535295865117307932921825928971026432|1e308|1.5f|.5|1,920|(|)|(|)|,|,|+|-|*|/|%|<<|>>|<|==|&&|?|:|!|~|.|[|]|{|}|x|×| |=|ceil(|max(|divUp(|(int)|(float)|uint3(|개|，|\u{feff}";
const FORMULA: &str = "id.x|id.y|id|localIndex|groupId[1]|width|count|index|get_global_id(0)|min(|if |return|;|int a = |size_t b = |a|b|(long)";
const CODE: &str = "\n|\n|;|A|B|F(|A.x|\n#define A |\n#define B A A|\n#define A A B|\n#define F(x) x x|\n#define F(x) F(x)|\n#undef A|\n#if |\n#ifdef A|\n#ifndef A\n#define A 1|\n#elif |\n#else|\n#endif|defined|\n#pragma kernel K A=|[numthreads(|)] void K(|layout(local_size_x=|local_size_y_id=|@workgroup_size(|Dispatch(|,1,1);|dispatchWorkgroups(|<<<|>>>|dispatchThreads:|clEnqueueNDRangeKernel(q,k,|GetGroupCount(|SetDefine(\"A\",|int A = |const B = |dim3 A(|override A|int F(int x) { return |=>|${|class A {|enum {|A::B|this.A|\nfunc F(A):\n\t|for (A of |let (A, B) = |A.0|...|/*|*/|//|\"|'|\\|&|#|가";

fn soup(vocabularies: &[&'static str], most: usize) -> impl Strategy<Value = String> + use<> {
    let words: Vec<&str> = vocabularies.iter().flat_map(|words| words.split('|')).collect();
    let word = prop_oneof![20 => select(words).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(word, 0..most).prop_map(|words| words.concat())
}

/// Well formed, so that evaluation is reached and not only parsing.
fn expression() -> impl Strategy<Value = String> {
    let leaves = [
        "0",
        "1",
        "7",
        "16",
        "2.5",
        "1e15",
        "A",
        "B",
        "0xFFFFFFFFFFFFFFFF",
        "42535295865117307932921825928971026432",
    ];
    select(leaves.to_vec()).prop_map(String::from).prop_recursive(5, 24, 2, |inner| {
        let forms = [
            "(_ + _)",
            "(_ - _)",
            "_ * _",
            "_ / _",
            "_ % _",
            "(_ << _)",
            "(_ >> _)",
            "(_ ? _ : 1)",
            "divUp(_, _)",
            "max(_, -_)",
            "ceil(_ / (float)_)",
            "(~_ ^ _)",
        ];
        (select(forms.to_vec()), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replacen('_', &a, 1).replacen('_', &b, 1))
    })
}

fn fragment() -> impl Strategy<Value = String> {
    let keys = "view|view|api|step|numthreads|numthreads|dispatch|dispatch|threads|thread|group|local|flat|ask|ask|data|per|loop|camera|cells|level|kinds|length|index|element|rotation|wave|overlay|ask.2|numthreads.2";
    let words = "quiz|quiz|check|learn|metal|opencl|3d|group-index,spare-threads|dispatch-for-data|place-from-index|last-group-id,group-id|dispatch-thread-id|1.50,2.50,0.01|%zz|waves";
    let numbers = prop::collection::vec(
        prop_oneof![Just(0), magnitude(4), magnitude(16), magnitude(64)],
        1..4,
    )
    .prop_map(|numbers| threadgrid::model::format::joined(&numbers, ","));
    let value = prop_oneof![2 => numbers, 1 => select(words.split('|').collect::<Vec<_>>()).prop_map(String::from)];
    let pair = (select(keys.split('|').collect::<Vec<_>>()), value)
        .prop_map(|(key, value)| format!("{key}={value}"));
    (select(vec!["", "view=quiz&"]), prop::collection::vec(pair, 0..10))
        .prop_map(|(start, pairs)| start.to_owned() + &pairs.join("&"))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn typed_text(text in prop_oneof![soup(&[ARITHMETIC], 12), expression()]) {
        if let Ok(readings) = typed::Readings::of(&text) {
            let _ = (readings.count(), readings.axes(2, 0));
            prop_assert!(!readings.any(|numbers| !(1..=3).contains(&numbers.len())));
        }
        if let Ok(sizes) = typed::sizes(&text) {
            prop_assert!((1..=3).contains(&sizes.values.len()));
        }
    }

    #[test]
    fn formulas(index in soup(&[ARITHMETIC, FORMULA, FORMULA], 9), guard in soup(&[ARITHMETIC, FORMULA], 4)) {
        match compile(&index, &guard, Launch::HOME, Extent(xyz(5, 5, 1))).map_err(NotCounted::Invalid).and_then(|formula| run_formula(&formula, WriteFocus::Counts)) {
            Ok(report) => prop_assert_eq!(report.counts.once + report.counts.many + report.counts.never, 25),
            Err(NotCounted::TooMuchWork | NotCounted::Runner(_)) => prop_assert!(false, "its kernel does not run"),
            Err(NotCounted::Invalid(error)) => {
                let text = tidy(if error.in_guard { &guard } else { &index });
                prop_assert!(text.get(error.span).is_some());
            }
        }
    }

    #[test]
    fn pasted_code(text in prop_oneof![soup(&[CODE, CODE, ARITHMETIC], 60), (expression(), expression()).prop_map(|(a, b)| format!("int A = {a}; Dispatch({b}, A, 1);"))]) {
        let found = find(&text).unwrap_or_default();
        let spots = found.kernels.iter().map(|kernel| &kernel.spot).chain(found.launches.iter().map(|launch| &launch.spot));
        for spot in spots {
            prop_assert!((1..=tidy(&text).lines().count()).contains(&(spot.line as usize)));
            prop_assert!(spot.is_resolved() || spot.size.is_none());
        }
        for launch in &found.launches {
            prop_assert_eq!(launch.spot.is_resolved(), launch.grid.is_some());
            Offer::of_launch(matching_kernel(&found, launch).map(|at| &found.kernels[at]), launch, &|_| None);
        }
    }

    #[test]
    fn links(fragment in fragment(), answer in soup(&[ARITHMETIC], 6)) {
        let state = open(&fragment);
        let written = link::write(&state);
        let reopened = open(&written);
        prop_assert_eq!((link::write(&reopened), reopened.notices), (written, vec![]));
        let saved = snapshot::write(&state);
        prop_assert_eq!(snapshot::write(&snapshot::read(&saved, state.memory()).unwrap()), saved);
        let locale = Locale { language: Language::Korean, api: state.api };
        let _ = (advice(&state.verdict()), export(&state, locale).poster.draw(&threadgrid::pictures::captions(locale)));
        for question in state.quiz.session.questions(state.api) {
            let _ = (question.working(), mark(&question, &answer), mark(&question, "1"), mark(&question, "1, 2, 3"));
        }
    }
}
