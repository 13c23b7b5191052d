mod support;

use strum::VariantArray;
use support::open;
use threadgrid::app::{Framing, Language, Notice, View, link};
use threadgrid::check::code::Target;
use threadgrid::course::Exercise;
use threadgrid::figure::Theme;
use threadgrid::kernel::request::Contents;
use threadgrid::kernel::trace::Colouring;
use threadgrid::lesson::LessonStep;
use threadgrid::model::launch::Unit;
use threadgrid::model::{Api, Extent, GlobalId, IdKind, Launch, xyz};
use threadgrid::quiz::{Answer, Level, QuestionKind};

/// Released links. Add to this list, and never change a line of it.
const FROZEN: [&str; 12] = [
    "view=explore&numthreads=10,8,3&dispatch=5,3,2&thread=27,13,0&cells=group-index&camera=27.50,13.25,12.00&api=cuda&lang=ko&theme=dark&embed=1&lock=1",
    "view=explore&numthreads=8,8,1&threads=100,50,1&thread=99,49,0&cells=none&api=metal",
    "view=learn&step=6",
    "view=check&numthreads=16,16,1&dispatch=120,67,1&thread=0,0,0&camera=whole&data=1920,1080,1&per=2,1,1&loop=1&index=id.y+%2A+width+%2B+id.x&guard=id.x+%3C+width&writers=1&target=unity",
    "view=quiz&numthreads=4,4,1&dispatch=3,2,1&ask=dispatch-thread-id,group-index&group=2,1,0&local=1,3,0",
    "view=quiz&numthreads=5,3,2&ask=place-from-index&flat=23",
    "view=quiz&numthreads=8,4,1&ask=dispatch-for-data,spare-threads&data=20,12,1",
    "view=quiz&level=3d&kinds=group-id,last-group-id&length=6",
    "view=explore&numthreads=4,3,2&dispatch=3,2,2&thread=5,4,3&from=group-index&rotation=-20,45&overlay=waves&wave=8",
    "view=check&numthreads=4,4,1&dispatch=3,2,1&thread=9,7,0&data=10,7,1&index=id.x&kernel=1&element=3,2,0",
    "view=quiz&numthreads=4,4,1&dispatch=3,2,1&ask=group-count&numthreads.2=7,1,1&ask.2=place-from-index&flat.2=2",
    "view=learn&step=stride-loop&api=wgsl",
];

/// The same, for Run.
const FROZEN_RUNS: [&str; 5] = [
    "view=run&example=halo",
    "view=run&example=black-strip&threads=40,32,1&value.height=32&size.result=&api=opencl",
    "view=run&entry=Fill&numthreads=64,1,1&dispatch=%28n%2B63%29%2F64,1,1&value.Size.x=3&value.n=100&size.Out=n%2A2&contents.In=ramp&wave=64&api=cuda&code=a+%26+b%0A",
    "view=run&example=reduction&thread=3,0,0&colour=wave&phase=2&picture=sums&damage=0&element.sums=-1,0,0&camera.sums=2.50,0.50,4.00",
    "view=run&example=blur&cost=1&access=3&turn=2",
];

#[test]
fn frozen_links_are_written_back_as_they_were_read() {
    for fragment in FROZEN.into_iter().chain(FROZEN_RUNS) {
        let state = open(fragment);
        assert_eq!((link::write(&state).as_str(), state.notices), (fragment, vec![]));
    }
}

#[test]
fn frozen_runs_keep_their_meaning() {
    let [halo, strip, own, ..] =
        FROZEN_RUNS.map(open).map(|state| state.run.draft.request(state.api));
    assert!(
        halo.code.contains("groupshared")
            && halo.dispatch.as_deref() == Some("(width + 7) / 8, (height + 7) / 8, 1")
    );
    assert_eq!((strip.unit, strip.dispatch.as_deref()), (Unit::Threads, Some("40, 32, 1")));
    assert_eq!((&*strip.values["width"], &*strip.values["height"]), ("40", "32"));
    assert!(strip.sizes.is_empty() && strip.code.contains("__kernel"));
    assert_eq!((&*own.code, own.entry.as_deref()), ("a & b\n", Some("Fill")));
    assert_eq!(own.dispatch.as_deref(), Some("(n+63)/64, 1, 1"));
    assert_eq!((&*own.values["Size.x"], &*own.sizes["Out"]), ("3", "n*2"));
    // A warp has 32 threads, whatever the link says.
    assert_eq!((own.contents["In"], own.wave), (Contents::Ramp, 32));

    let shown = open(FROZEN_RUNS[3]).run.draft.inputs().shown;
    assert_eq!((shown.thread, shown.phase), (Some(GlobalId(xyz(3, 0, 0))), Some(1)));
    assert_eq!((shown.look().colouring, shown.look().shows_damage), (Colouring::Wave, false));
    assert_eq!(shown.picture.as_deref(), Some("sums"));
    assert_eq!(shown.element.map(|(name, place)| (name, place.x)), Some(("sums".into(), -1)));
}

#[test]
fn frozen_links_keep_their_meaning() {
    let [
        explore,
        threads,
        learn,
        check,
        forward,
        flat,
        sizing,
        set,
        waves,
        element,
        rounds,
        exercise,
    ] = FROZEN.map(open);
    assert_eq!((exercise.exercise(), exercise.api), (Some(Exercise::StrideLoop), Api::Wgsl));
    assert_eq!(
        (explore.launch(), explore.selected().unwrap().index),
        (Launch::literal([10, 8, 3], [5, 3, 2]), 57)
    );
    assert_eq!(
        (explore.api, explore.language, explore.theme),
        (Api::Cuda, Some(Language::Korean), Some(Theme::Dark))
    );
    assert!(
        explore.is_embedded && explore.is_locked && explore.stage.labels == Some(IdKind::Index)
    );
    assert!(
        matches!(explore.stage.framing, Framing::Chosen(camera) if (camera.centre[1].cell, camera.centre[1].fraction, camera.span) == (13, 0.25, 12.0))
    );
    assert_eq!(
        (threads.launch().groups().0, threads.launch().extent().total(), threads.stage.labels),
        (xyz(13, 7, 1), 5000, None)
    );
    assert_eq!((learn.view, learn.lesson.step), (View::Learn, LessonStep::Depth));
    assert_eq!(
        (check.check.data, check.check.per_thread, check.check.target),
        (Some(Extent(xyz(1920, 1080, 1))), xyz(2, 1, 1), Some(Target::Unity))
    );
    assert_eq!(
        (check.check.index.as_str(), check.check.guard.as_str()),
        ("id.y * width + id.x", "id.x < width")
    );
    assert!(
        check.check.grid_stride && check.check.shows_threads && check.framing() == Framing::Whole
    );
    let answers = |state: &threadgrid::app::State| {
        state
            .quiz
            .session
            .questions(state.api)
            .iter()
            .map(|question| question.answer())
            .collect::<Vec<_>>()
    };
    assert_eq!(answers(&forward), [Answer::Axes(xyz(9, 7, 0)), Answer::Count(13)]);
    assert_eq!(answers(&flat), [Answer::Axes(xyz(3, 1, 1))]);
    assert_eq!(answers(&sizing), [Answer::Axes(xyz(3, 3, 1)), Answer::Count(48)]);
    assert_eq!((set.quiz.settings.level, answers(&set).len()), (Level::Volume, 6));
    assert_eq!(
        (waves.overlay.lanes, waves.stage.rotation.yaw, waves.stage.typed),
        (Some(8), -20.0, Some(IdKind::Index))
    );
    assert_eq!(element.check.picked, Some(xyz(3, 2, 0)));
    assert_eq!(answers(&rounds), [Answer::Count(6), Answer::Axes(xyz(2, 0, 0))]);
}

#[test]
fn the_manual_lists_exactly_the_frozen_keys() {
    let (manual, _) = include_str!("../docs/links.md").split_once("## Saved data").unwrap();
    let rows = manual
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once(" |"))
        .flat_map(|(keys, _)| keys.split(", "));
    let mut listed: Vec<&str> =
        rows.map(|key| key.trim_matches('`').trim_suffix(".NAME")).collect();
    let mut frozen: Vec<&str> = FROZEN
        .iter()
        .chain(&FROZEN_RUNS)
        .flat_map(|link| link.split('&'))
        .map(|pair| pair.split(['=', '.']).next().unwrap())
        .collect();
    for keys in [&mut listed, &mut frozen] {
        keys.sort();
        keys.dedup();
    }
    assert_eq!(listed, frozen);
    assert!(
        QuestionKind::VARIANTS
            .iter()
            .all(|kind| manual.contains(&format!("`{}`", <&str>::from(kind))))
    );
}

#[test]
fn defaults() {
    assert_eq!(link::write(&open("")), "view=explore&numthreads=4,4,1&dispatch=3,2,1&thread=9,7,0");
    assert_eq!(
        link::write(&open("#numthreads=8&utm_source=x")),
        "view=explore&numthreads=8,1,1&dispatch=3,2,1&thread=0,0,0"
    );
    assert_eq!(
        link::write(&open("api=OpenCL&amp;thread=5")),
        "view=explore&numthreads=4,4,1&threads=12,8,1&thread=5,0,0&api=opencl"
    );
}

#[test]
fn a_bad_part_is_named_and_the_rest_opens() {
    let state = open("numthreads=0,4&dispatch=5,5&thread=99,1&=3&api=vulkan&garbage");
    assert_eq!(
        (state.launch(), state.selected().unwrap().global),
        (Launch::literal([4, 4, 1], [5, 5, 1]), GlobalId(xyz(19, 1, 0)))
    );
    let unreadable =
        |key: &str, value: &str| Notice::Unreadable { key: key.into(), value: value.into() };
    let malformed = |text: &str| Notice::MalformedKey(text.into());
    assert_eq!(
        state.notices,
        [
            malformed("=3"),
            malformed("garbage"),
            unreadable("api", "vulkan"),
            unreadable("numthreads", "0,4"),
            Notice::Clamped { key: "thread".into(), to: GlobalId(xyz(19, 1, 0)) }
        ]
    );
    assert_eq!(open("dispatch=1,024").notices, [unreadable("dispatch", "1,024")]);
}

#[test]
fn a_quiz_link_names_the_same_questions_and_holds_no_answer() {
    for (kind, api) in QuestionKind::VARIANTS
        .iter()
        .flat_map(|kind| Api::VARIANTS.iter().map(move |api| (kind, api)))
    {
        let random = open(&format!(
            "view=quiz&level=3d&kinds={}&api={}",
            <&str>::from(kind),
            <&str>::from(api)
        ));
        let fragment = link::write(&random);
        let (asked, reopened) = (
            random.quiz.session.questions(*api)[0],
            open(&fragment).quiz.session.questions(*api)[0],
        );
        assert_eq!(
            (asked.kind, asked.answer(), asked.working()),
            (reopened.kind, reopened.answer(), reopened.working()),
            "{fragment}"
        );
        let answer_keys: &[&str] = match kind {
            QuestionKind::DispatchThreadId
            | QuestionKind::FindThread
            | QuestionKind::GroupIndex => &["&thread=", "&flat="],
            QuestionKind::DispatchForData => &["&dispatch=", "&threads="],
            _ => &["&group=", "&local="],
        };
        assert!(!answer_keys.iter().any(|key| fragment.contains(key)), "{fragment}");
    }
}

#[test]
fn a_link_holds_every_question_of_a_quiz() {
    let all: Vec<&str> = QuestionKind::VARIANTS.iter().map(Into::into).collect();
    for level in ["1d", "2d", "3d", "real"] {
        let random = open(&format!("view=quiz&level={level}&kinds={}", all.join(",")));
        let asked = |state: &threadgrid::app::State| {
            let questions = state.quiz.session.questions(state.api);
            questions
                .iter()
                .map(|question| (question.kind, question.rank(), question.working()))
                .collect::<Vec<_>>()
        };
        let reopened = open(&link::write(&random));
        assert_eq!((asked(&reopened).len(), reopened.notices.len()), (14, 0));
        assert_eq!(asked(&reopened), asked(&random));
    }
}

#[test]
fn a_quiz_past_fifty_questions_is_cut_with_a_notice() {
    let rounds: String = (2..=60).map(|round| format!("&ask.{round}=group-count")).collect();
    let state = open(&format!("view=quiz&ask=group-count{rounds}"));
    assert_eq!(state.quiz.session.length(), 50);
    std::assert_matches!(&state.notices[..], [Notice::Unreadable { key, .. }] if key == "ask.51");
}
