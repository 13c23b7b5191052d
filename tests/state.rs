//! What the user stated survives typing, other APIs, other views and a reload.

mod support;

use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;
use support::*;
use threadgrid::app::check::CheckAction;
use threadgrid::app::overlay::{Overlay, OverlayAction};
use threadgrid::app::run::RunAction;
use threadgrid::app::{
    Action, Language, Memory, Preferences, StageAction, State, View, link, snapshot,
};
use threadgrid::figure::Theme;
use threadgrid::lesson::{LessonStep, Ticks};
use threadgrid::model::launch::Unit;
use threadgrid::model::{Api, Axis, Extent, GlobalId, IdKind, Launch, xyz};
use threadgrid::quiz::{SessionAction, Settings};
use threadgrid::run::KernelExample;

fn preview(state: &mut State, action: StageAction) {
    state.apply(Action::Preview(Some(Box::new(Action::Stage(action)))));
}

/// Previews each prefix of a number typed over one axis of the call.
fn type_count(state: &mut State, axis: Axis, text: &str) {
    for length in 1..=text.len() {
        let launch = state.launch();
        let typed = launch.arguments().with(axis, text[..length].parse().unwrap());
        preview(state, StageAction::Launch(launch.with_arguments(typed).unwrap()));
    }
}

fn reloaded(state: &State) -> State {
    snapshot::read(&snapshot::write(state), state.memory()).unwrap()
}

#[test]
fn a_prefix_leaves_no_trace() {
    let fragment = "view=explore&numthreads=16,16,1&dispatch=120,68,1&thread=1337,742,0&camera=1337.50,742.50,20.00";
    let mut state = open(fragment);
    type_count(&mut state, Axis::X, "120");
    assert_eq!(link::write(&state), fragment);
    type_count(&mut state, Axis::X, "1");
    assert_eq!(state.selected().unwrap().global, GlobalId(xyz(15, 742, 0)));
    preview(&mut state, StageAction::Type(IdKind::Global, GlobalId(xyz(192, 0, 0))));
    state.apply(Action::Preview(None));
    assert_eq!(link::write(&state), fragment);
}

#[test]
fn the_selection_comes_back_with_the_launch() {
    let mut state = open("");
    for (groups, thread) in
        [([0, 2, 1], None), ([2, 1, 1], Some([7, 3, 0])), ([3, 2, 1], Some([9, 7, 0]))]
    {
        state.apply(Action::Stage(StageAction::Launch(Launch::literal([4, 4, 1], groups))));
        assert_eq!(state.selected().map(|thread| thread.global.to_array()), thread);
    }
}

#[test]
fn passing_through_an_api_changes_nothing() {
    for fragment in [
        "api=opencl&numthreads=16,16&threads=1920,1080",
        "api=metal",
        "api=metal&view=quiz&threads=10,7",
    ] {
        for &api in Api::VARIANTS {
            let mut state = open(fragment);
            let before = link::write(&state);
            let own = state.api;
            state.apply(Action::Api(api));
            state = reloaded(&state);
            state.apply(Action::Api(own));
            assert_eq!(link::write(&state), before);
        }
    }
    assert_eq!(open("api=metal").launch().unit(), Unit::Groups);
}

#[test]
fn shares_preview_changes_only_what_was_edited_in_it() {
    let mut state = open("api=metal&numthreads=64&threads=1000");
    let launch = state.launch();
    state.apply(Action::Api(Api::Hlsl));
    state.apply(Action::Mirror("numthreads=64&dispatch=16&thread=70&embed=1".into()));
    state.apply(Action::Api(Api::Metal));
    assert_eq!(state.launch(), launch);
    assert_eq!(state.selected().unwrap().global, GlobalId(xyz(70, 0, 0)));
}

#[test]
fn passing_through_metals_other_call_changes_nothing() {
    let mut state = open("api=metal&numthreads=16,16&threads=1920,1080");
    state.apply(Action::Stage(StageAction::Call(Unit::Groups)));
    assert_eq!(state.launch().arguments(), xyz(120, 68, 1));
    assert_eq!(reloaded(&state).launch(), state.launch());
    state.apply(Action::Stage(StageAction::Call(Unit::Threads)));
    assert_eq!(state.launch().arguments(), xyz(1920, 1080, 1));
}

#[test]
fn an_example_comes_without_the_pasted_kernel() {
    let mut state = open("");
    state.check.has_kernel = true;
    state.apply(Action::Explore(Launch::HOME, GlobalId::default()));
    assert!(!state.check_inputs().has_kernel);
}

#[test]
fn only_a_finished_legal_entry_reaches_a_goal() {
    let is_reached = |state: &State| state.lesson.current().is_reached;
    let mut state = open("view=learn&step=1");
    type_count(&mut state, Axis::X, "1280");
    state.apply(Action::FinishPreview);
    assert!(!is_reached(&state));
    type_count(&mut state, Axis::X, "128");
    assert!(state.would_reach_goal() && !is_reached(&state));
    state.apply(Action::FinishPreview);
    assert!(is_reached(&state) && state.lesson.has_tick(LessonStep::Launch));
    state.apply(Action::ResetStep);
    assert!(!is_reached(&state) && state.lesson.has_tick(LessonStep::Launch));

    state.apply(Action::Stage(StageAction::Launch(Launch::literal([2048, 1024, 1], [1; 3]))));
    assert!(!is_reached(&state));
    // Groups this narrow clamp the selection into the group that step 2 asks for.
    state.apply(Action::Lesson(LessonStep::GroupId));
    state.apply(Action::Stage(StageAction::Launch(Launch::literal([1, 2, 1], [4, 4, 1]))));
    assert!(state.selected().unwrap().group.0 == xyz(3, 1, 0) && !is_reached(&state));
}

#[test]
fn the_last_step_takes_four_right_answers() {
    let mut state = open("view=learn&step=8");
    for (answers, is_reached) in
        [(["6", "16", "9, 7", "0"], false), (["6", "16", "9, 7", "13"], true)]
    {
        for answer in answers {
            for action in
                [SessionAction::Type(answer.into()), SessionAction::Submit, SessionAction::Next]
            {
                state.apply(Action::Answer(action));
            }
        }
        assert_eq!(state.lesson.current().is_reached, is_reached);
        state.apply(Action::Answer(SessionAction::Retry));
    }
}

#[test]
fn an_edit_ends_an_overlay_for_good() {
    let mut state = open("");
    state.apply(Action::Overlay(OverlayAction::Toggle(Overlay::Order)));
    assert!(state.overlay_probe().is_some());
    type_count(&mut state, Axis::X, "4");
    type_count(&mut state, Axis::X, "3");
    assert_eq!((state.launch(), state.overlay_probe()), (Launch::HOME, None));
}

#[test]
fn a_remembered_api_is_for_the_bare_address_only() {
    let preferences =
        Preferences::read("lang=ko&theme=dark&api=cuda&address=example.org%2Fa&later=1");
    assert_eq!(
        (
            preferences.choices.language,
            preferences.choices.theme,
            preferences.public_address.as_str()
        ),
        (Some(Language::Korean), Some(Theme::Dark), "example.org/a")
    );
    assert_eq!(Preferences::read(&preferences.write()), preferences);
    let memory = Memory { preferences, ..Memory::default() };
    assert_eq!(
        ["", "dispatch=2", "api=metal"].map(|fragment| open_with(fragment, memory.clone()).api),
        [Api::Cuda, Api::Hlsl, Api::Metal]
    );
}

#[test]
fn saved_ticks_keep_steps_that_this_release_lacks() {
    let mut state = open_with(
        "view=learn&step=3",
        Memory { ticks: Ticks::read("2,halo"), ..Memory::default() },
    );
    state.apply(Action::Stage(StageAction::Select(GlobalId(xyz(15, 7, 0)))));
    assert_eq!(state.memory().ticks.write(), "2,halo,3");
}

#[test]
fn practice_leaves_a_set_but_not_an_ordinary_quiz() {
    let mut set = open("view=quiz&length=10");
    set.apply(Action::Practise { seed: 2 });
    assert_eq!((set.quiz.settings.clone(), set.quiz.session.length()), (Settings::default(), 4));
    let in_hand = set.quiz.clone();
    set.apply(Action::Practise { seed: 3 });
    assert_eq!(set.quiz, in_hand);
}

const LINKS: [&str; 11] = [
    "dispatch=5,7&thread=99",
    "view=learn&step=7&dispatch=3,2",
    "view=learn&step=8&api=opencl",
    "view=learn&step=halo&api=cuda",
    "view=run&example=blur&cost=1&access=3&turn=2",
    "view=quiz&length=7&level=3d&kinds=find-thread,spare-threads,place-from-index",
    "view=quiz&ask=group-count,group-index&threads=10,7&api=cuda",
    "view=check&data=10,7&index=id.x&element=1,1&camera=whole&lang=ko",
    "overlay=waves&numthreads=4,4,4&rotation=5,5",
    "view=run&example=reduction&value.count=77&size.sums=&api=metal",
    "view=run&code=a%0Ab+%26+%22c%22&threads=n,2&size.Out=4,4",
];

fn any_action() -> impl Strategy<Value = Action> {
    let answers = vec![
        SessionAction::Type("6".into()),
        SessionAction::Type("1, 2 & ?".into()),
        SessionAction::Type("1, 2".into()),
        SessionAction::Submit,
        SessionAction::Next,
        SessionAction::Hint,
    ];
    let edits = vec![
        RunAction::Code("int a;\n// 한글 & more".into()),
        RunAction::Code("".into()),
        RunAction::Example(KernelExample::BlackStrip),
        RunAction::TakeBack,
        RunAction::Value("params.Size".into(), "1, 2".into()),
        RunAction::Size("result".into(), String::new()),
    ];
    prop_oneof![
        3 => select(edits).prop_map(Action::Run),
        2 => select(View::VARIANTS).prop_map(Action::Show),
        1 => select(Api::VARIANTS).prop_map(Action::Api),
        1 => select(LessonStep::VARIANTS).prop_map(Action::Lesson),
        1 => select(&LINKS[..]).prop_map(|link| Action::OpenLink { fragment: link.into(), seed: 3 }),
        2 => small_launch().prop_map(|launch| Action::Stage(StageAction::Launch(launch))),
        1 => axes([0..30u64, 0..9u64, 0..3u64]).prop_map(|place| Action::Stage(StageAction::Select(GlobalId(place)))),
        1 => axes([1..30u64, 1..9u64, 1..3u64]).prop_map(|data| Action::Check(CheckAction::Data(Extent(data)))),
        8 => select(answers).prop_map(Action::Answer),
    ]
}

/// Everything that a person could see, by going to each view and step.
fn everything(state: &State) -> Vec<String> {
    let mut state = state.clone();
    let mut seen = vec![link::write(&state)];
    let views = View::VARIANTS.iter().map(|&view| Action::Show(view));
    for action in views.chain(LessonStep::VARIANTS.iter().map(|&step| Action::Lesson(step))) {
        state.apply(action);
        let quiz = state.session().map(|session| {
            let workings: Vec<_> =
                session.questions(state.api).iter().map(|question| question.working()).collect();
            (workings, session.attempt.clone())
        });
        seen.push(format!(
            "{} {quiz:?} {} {:?}",
            link::write(&state),
            state.lesson.current().is_reached,
            state.lesson.ticks
        ));
    }
    seen
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_reload_loses_nothing(actions in prop::collection::vec(any_action(), 0..60)) {
        let mut state = open("");
        for action in actions {
            state.apply(action);
        }
        // With storage blocked, the snapshot is all there is.
        let restored = snapshot::read(&snapshot::write(&state), Memory::default()).unwrap();
        prop_assert_eq!(everything(&restored), everything(&state));
        prop_assert_eq!(restored.run, state.run);
    }

    #[test]
    fn a_link_means_the_same_whatever_came_before(actions in prop::collection::vec(any_action(), 0..30), fragment in select(&LINKS[..])) {
        let mut state = open("");
        for action in actions {
            state.apply(action);
        }
        state.apply(Action::OpenLink { fragment: fragment.into(), seed: 1 });
        let fresh = open(fragment);
        prop_assert_eq!(link::write(&state), link::write(&fresh));
        prop_assert_eq!(state.session(), fresh.session());
    }
}
