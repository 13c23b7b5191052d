mod support;

use strum::VariantArray;
use support::open;
use threadgrid::app::link::{self, Notice};
use threadgrid::app::{Action, Framing, Language, StageAction, View};
use threadgrid::check::code::Target;
use threadgrid::figure::Theme;
use threadgrid::lesson::LessonStep;
use threadgrid::model::{Api, Extent, GlobalId, IdKind, Launch, xyz};
use threadgrid::quiz::{Answer, Level, QuestionKind};

/// Released links. Add to this list, and never change a line of it.
const FROZEN: [&str; 8] = [
    "view=explore&numthreads=10,8,3&dispatch=5,3,2&thread=27,13,0&cells=group-index&camera=27.50,13.25,12.00&api=cuda&lang=ko&theme=dark&embed=1&lock=1",
    "view=explore&numthreads=8,8,1&threads=100,50,1&thread=99,49,0&cells=none&api=metal",
    "view=learn&step=6",
    "view=check&numthreads=16,16,1&dispatch=120,67,1&thread=0,0,0&camera=whole&data=1920,1080,1&per=2,1,1&loop=1&index=id.y+%2A+width+%2B+id.x&guard=id.x+%3C+width&writers=1&target=unity",
    "view=quiz&numthreads=4,4,1&dispatch=3,2,1&ask=dispatch-thread-id,group-index&group=2,1,0&local=1,3,0",
    "view=quiz&numthreads=5,3,2&ask=place-from-index&flat=23",
    "view=quiz&numthreads=8,4,1&ask=dispatch-for-data,spare-threads&data=20,12,1",
    "view=quiz&level=3d&kinds=group-id,last-group-id&length=6",
];

#[test]
fn frozen_links_are_written_back_as_they_were_read() {
    for fragment in FROZEN {
        let state = open(fragment);
        assert_eq!((link::write(&state).as_str(), state.notices), (fragment, vec![]));
    }
}

#[test]
fn frozen_links_keep_their_meaning() {
    let [explore, threads, learn, check, forward, flat, sizing, set] = FROZEN.map(open);
    assert_eq!(
        (explore.stage.launch, explore.stage.selected().unwrap().index),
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
        (
            threads.stage.launch.groups().0,
            threads.stage.launch.extent().total(),
            threads.stage.labels
        ),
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
        check.check.grid_stride
            && check.check.shows_threads
            && check.stage.framing == Framing::Whole
    );
    let answers = |state: &threadgrid::app::State| {
        state.quiz.session.questions().map(|question| question.answer()).collect::<Vec<_>>()
    };
    assert_eq!(answers(&forward), [Answer::Axes(xyz(9, 7, 0)), Answer::Count(13)]);
    assert_eq!(answers(&flat), [Answer::Axes(xyz(3, 1, 1))]);
    assert_eq!(answers(&sizing), [Answer::Axes(xyz(3, 3, 1)), Answer::Count(48)]);
    assert_eq!((set.quiz.settings.level, answers(&set).len()), (Level::Volume, 6));
}

#[test]
fn the_manual_lists_exactly_the_frozen_keys() {
    let manual = include_str!("../docs/links.md");
    let rows = manual
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once(" |"))
        .flat_map(|(keys, _)| keys.split(", "));
    let mut listed: Vec<&str> = rows.map(|key| key.trim_matches('`')).collect();
    let mut frozen: Vec<&str> = FROZEN
        .iter()
        .flat_map(|link| link.split('&'))
        .map(|pair| pair.split_once('=').unwrap().0)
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
        (state.stage.launch, state.stage.thread),
        (Launch::literal([4, 4, 1], [5, 5, 1]), GlobalId(xyz(19, 1, 0)))
    );
    let unreadable = |key, value: &str| Notice::Unreadable { key, value: value.into() };
    let malformed = |text: &str| Notice::MalformedKey(text.into());
    assert_eq!(
        state.notices,
        [
            malformed("=3"),
            malformed("garbage"),
            unreadable("api", "vulkan"),
            unreadable("numthreads", "0,4"),
            Notice::Clamped { key: "thread", to: GlobalId(xyz(19, 1, 0)) }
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
            random.quiz.session.question().unwrap(),
            open(&fragment).quiz.session.question().unwrap(),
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
fn the_selection_follows_a_shrinking_launch_and_survives_an_empty_one() {
    let mut state = open("");
    for (groups, thread) in
        [([0, 2, 1], None), ([3, 2, 1], Some([9, 7, 0])), ([2, 1, 1], Some([7, 3, 0]))]
    {
        state.apply(Action::Stage(StageAction::Launch(Launch::literal([4, 4, 1], groups))));
        assert_eq!(state.stage.selected().map(|thread| thread.global.to_array()), thread);
    }
}
