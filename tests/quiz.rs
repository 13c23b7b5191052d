mod support;

use std::collections::HashSet;

use fastrand::Rng;
use strum::VariantArray;
use support::open;

use threadgrid::app::{Action, Memory, State};
use threadgrid::model::format::grouped;
use threadgrid::model::launch::Unit;
use threadgrid::model::{Api, Axis};
use threadgrid::quiz::{
    self, Answer, Level, Mistake, Progress, Question, QuestionKind, Saved, Session, Settings,
    Shows, TRAPS, generate, mark,
};

const LEVELS: [(Level, usize); 3] = [(Level::Line, 1), (Level::Plane, 2), (Level::Volume, 3)];

fn typed(answer: Answer) -> String {
    match answer {
        Answer::Count(count) => count.to_string(),
        Answer::Axes(axes) => axes.join(", "),
    }
}

fn ask(fragment: &str) -> Question {
    open(&format!("view=quiz&{fragment}")).quiz.session.questions(Api::Hlsl)[0]
}

#[test]
fn no_mistake_that_applies_gives_the_right_answer() {
    for seed in 0..10_000 {
        for (level, rank) in LEVELS {
            let kind = QuestionKind::VARIANTS[seed % QuestionKind::VARIANTS.len()];
            let kinds = if seed % 3 == 0 {
                QuestionKind::VARIANTS
                    .iter()
                    .copied()
                    .filter(|other| other.family() == kind.family())
                    .collect()
            } else {
                vec![kind]
            };
            let scenario = generate(&mut Rng::with_seed(seed as u64), level, &kinds);
            for question in kinds.iter().map(|&kind| Question { kind, scenario }) {
                assert_eq!(question.rank(), rank);
                let right = mark(&question, &typed(question.answer())).unwrap();
                assert!(right.is_right && right.causes.is_empty());
                let is_due = |shows| matches!(shows, Shows::From(least) if least <= rank);
                let by_table = TRAPS
                    .iter()
                    .filter(|trap| trap.kinds.contains(&question.kind) && is_due(trap.shows))
                    .map(|trap| trap.mistake);
                for mistake in by_table.chain(question.traps()) {
                    for answer in mistake.answers(&question) {
                        let marked = mark(&question, &typed(answer)).unwrap();
                        assert!(
                            !marked.is_right && marked.causes.contains(&mistake),
                            "{mistake:?} on {question:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn scenarios_vary_and_mix_exact_with_inexact_sizes() {
    for &level in Level::VARIANTS {
        let draw = |kinds: &[QuestionKind]| {
            (0..1000)
                .map(|seed| generate(&mut Rng::with_seed(seed), level, kinds))
                .collect::<Vec<_>>()
        };
        let classic = draw(&QuestionKind::CLASSIC);
        let distinct: HashSet<_> = classic
            .iter()
            .map(|scenario| format!("{:?}{:?}", scenario.launch, scenario.thread))
            .collect();
        assert!(distinct.len() > 300, "{level:?}: {}", distinct.len());
        let exact = draw(&[QuestionKind::DispatchForData])
            .iter()
            .filter(|scenario| scenario.data == scenario.launch.extent())
            .count();
        assert!((150..850).contains(&exact), "{level:?}: {exact}");
    }
}

#[test]
fn mistakes_are_traced_from_answers_worked_by_hand() {
    use Mistake::*;
    let solid = "numthreads=5,4,3&dispatch=7,6,2&group=3,2,1&local=4,1,2&data=23,16,7";
    for (kind, answer, mistake) in [
        ("dispatch-thread-id", "25 13 4", CountForSize),
        ("dispatch-thread-id", "7 3 3", NoMultiplication),
        ("dispatch-thread-id", "15 8 3", NoLocalId),
        ("dispatch-thread-id", "4 1 2", LocalForGlobal),
        ("dispatch-thread-id", "9 19 5", SwappedAxes),
        ("dispatch-thread-id", "16 11 5", OtherAxisSize),
        ("dispatch-thread-id", "19 9", DroppedZ),
        ("dispatch-thread-id", "20 10 6", CountedFromOne),
        ("group-index", "95", StridesFromDispatch),
        ("group-index", "4534", FlattenedGlobal),
        ("group-index", "59", NumberedGroup),
        ("group-index", "7", AddedAxes),
        ("group-count", "60", GaveThreadsPerGroup),
        ("threads-per-group", "5040", GaveTotalThreads),
        ("total-threads", "84", GaveGroups),
        ("last-group-id", "4 3 2", RangeOfOtherId),
        ("group-id", "4 1 2", SwappedQuotient),
        ("group-id", "2 1 2", DividedByCount),
        ("dispatch-for-data", "4 4 2", RoundedDown),
        ("dispatch-for-data", "5 5 3", AlwaysPlusOne),
        ("dispatch-for-data", "23 16 7", ThreadsAsGroups),
    ] {
        assert_eq!(
            mark(&ask(&format!("{solid}&ask={kind}")), answer).unwrap().causes,
            [mistake],
            "{kind}: {answer}"
        );
    }
}

#[test]
fn no_cause_is_invented_and_none_is_picked_from_several() {
    let unexplained = mark(&ask("ask=dispatch-thread-id"), "9, 2").unwrap();
    assert_eq!((unexplained.causes, unexplained.axes_off), (vec![], vec![Axis::Y]));
    let several = mark(&ask("numthreads=2,3&dispatch=3,2&ask=total-threads"), "6").unwrap();
    assert_eq!(several.causes, [Mistake::GaveGroups, Mistake::GaveThreadsPerGroup]);
}

fn answer_all(state: &mut State, wrong: &[QuestionKind]) -> Vec<QuestionKind> {
    let questions = state.quiz.session.questions(state.api);
    for question in &questions {
        let text = if wrong.contains(&question.kind) {
            typed(Mistake::CountedFromOne.answers(question)[0])
        } else {
            typed(question.answer())
        };
        for action in [
            quiz::SessionAction::Type("?".into()),
            quiz::SessionAction::Submit,
            quiz::SessionAction::Type(text),
            quiz::SessionAction::Submit,
            quiz::SessionAction::Next,
        ] {
            state.apply(Action::Answer(action));
        }
    }
    assert_eq!(
        state.quiz.session.score(),
        questions.iter().filter(|question| !wrong.contains(&question.kind)).count()
    );
    questions.iter().map(|question| question.kind).collect()
}

#[test]
fn a_missed_kind_comes_back_until_it_is_right() {
    let mut state = open("view=quiz&kinds=place-from-index");
    let restart = |state: &mut State| {
        state.apply(Action::StartQuiz { settings: Settings::default(), seed: 5 })
    };
    answer_all(&mut state, &[QuestionKind::PlaceFromIndex]);
    for wrong in [&[QuestionKind::PlaceFromIndex][..], &[]] {
        restart(&mut state);
        assert!(answer_all(&mut state, wrong).contains(&QuestionKind::PlaceFromIndex));
    }
    restart(&mut state);
    assert_eq!(answer_all(&mut state, &[]), QuestionKind::CLASSIC);
}

#[test]
fn a_set_neither_reads_nor_writes_progress() {
    let mut progress = Progress::default();
    progress.record(QuestionKind::SpareThreads, false);
    let mut state = support::open_with(
        "view=quiz&level=3d&kinds=group-id,group-index&length=5",
        Memory { progress: progress.clone(), ..Memory::default() },
    );
    let asked = answer_all(&mut state, &[QuestionKind::GroupId]);
    assert!(asked.len() == 5 && !asked.contains(&QuestionKind::SpareThreads));
    assert_eq!(state.quiz.progress, progress);
}

#[test]
fn saved_progress_of_version_1_opens_whole() {
    let text = r#"{"version":1,"kinds":[{"kind":"group-index","right":2,"wrong":1,"due":true},{"kind":"not-yet-invented","right":1,"wrong":0,"due":false}]}"#;
    let Saved::Usable(progress) = Saved::read(text) else { panic!("not read") };
    assert_eq!(
        (progress.kinds(true), progress.write().as_str()),
        (vec![QuestionKind::GroupIndex], text)
    );
    assert_eq!(Saved::read(r#"{"version":2,"kinds":"anything"}"#), Saved::Newer);
    for damaged in ["", "{", "[]", "null", r#"{"version":1,"kinds":7}"#] {
        assert_eq!(Saved::read(damaged), Saved::Usable(Progress::default()));
    }
}

#[test]
fn no_working_answers_a_later_question_on_the_same_scenario() {
    use QuestionKind::*;
    let kinds =
        vec![TotalThreads, GroupCount, GroupThreadId, GroupId, SpareThreads, DispatchForData];
    let session = Session::random(&Settings { kinds, ..Settings::default() }, &[], 5);
    let questions = session.questions(Api::Hlsl);
    assert_eq!(
        questions.iter().map(|question| question.kind).collect::<Vec<_>>(),
        [GroupCount, TotalThreads, GroupId, GroupThreadId, DispatchForData, SpareThreads]
    );
    assert_ne!(questions[2].scenario, questions[3].scenario);
}

#[test]
fn a_right_answer_is_right_in_every_form_that_the_page_prints() {
    for seed in 0..1400 {
        let kind = QuestionKind::VARIANTS[seed % QuestionKind::VARIANTS.len()];
        for &level in Level::VARIANTS {
            let scenario = generate(&mut Rng::with_seed(seed as u64), level, &[kind]);
            let question = Question { kind, scenario };
            let lines: Vec<String> = question
                .working()
                .lines
                .iter()
                .map(|line| line.iter().map(|term| term.text.as_str()).collect())
                .collect();
            // These workings are one chain of equal values. The others end in the answer.
            let is_chain =
                question.opening_step().is_some() || kind == QuestionKind::ThreadsPerGroup;
            let mut forms = if is_chain { lines } else { lines[lines.len() - 1..].to_vec() };
            forms.extend(match question.answer() {
                Answer::Count(count) => vec![
                    format!("{} threads in all", grouped(count)),
                    format!("그룹당 스레드 {}개", grouped(count)),
                ],
                Answer::Axes(axes) => {
                    let numbers: Vec<String> = axes
                        .leading(question.rank())
                        .into_iter()
                        .map(|number| grouped(number.into()))
                        .collect();
                    vec![
                        numbers.join(", "),
                        numbers.join(","),
                        numbers.join(" × "),
                        Api::Cuda.call(Unit::Groups).unwrap().filled(axes),
                    ]
                }
            });
            for form in forms {
                for text in [form.replace(" × ", "x").replace(" + ", "+"), form] {
                    assert_eq!(
                        mark(&question, &text).map(|marked| marked.is_right),
                        Ok(true),
                        "{text} for {question:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_wrong_answer_with_two_meanings_costs_nothing() {
    let question = ask("numthreads=10,10&dispatch=5,2&ask=total-threads");
    assert!(mark(&question, "1.000").unwrap().is_right);
    assert!(mark(&question, "2.000").is_err());
    assert!(!mark(&question, "2,000").unwrap().is_right);
}

#[test]
fn a_question_has_only_the_axes_of_its_givens() {
    assert!(mark(&ask("numthreads=7,1,1&ask=place-from-index&flat=2"), "2").unwrap().is_right);
    assert!(mark(&ask("numthreads=7,1,1&ask=dispatch-for-data&data=20"), "3").unwrap().is_right);
}

#[test]
fn a_short_set_draws_from_all_of_its_kinds() {
    let settings = Settings {
        kinds: QuestionKind::VARIANTS.to_vec(),
        length: Some(10),
        ..Settings::default()
    };
    let mut asked = HashSet::new();
    let mut first = HashSet::new();
    for seed in 0..40 {
        let kinds: Vec<&str> = Session::random(&settings, &[], seed)
            .questions(Api::Hlsl)
            .iter()
            .map(|question| question.kind.into())
            .collect();
        assert_eq!(kinds.iter().collect::<HashSet<_>>().len(), 10);
        first.insert(kinds[0]);
        asked.extend(kinds);
    }
    assert!(asked.len() == 14 && first.len() > 4);
}

#[test]
fn another_try_earns_no_credit() {
    let mut state = open("view=quiz&ask=place-from-index");
    answer_all(&mut state, &[QuestionKind::PlaceFromIndex]);
    state.apply(Action::Answer(quiz::SessionAction::Retry));
    answer_all(&mut state, &[]);
    assert_eq!(state.quiz.progress.kinds(true), [QuestionKind::PlaceFromIndex]);
}
