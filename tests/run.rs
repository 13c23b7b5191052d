//! Run's side of the page: its fields, its state and links, and what it shows of a result.

mod support;

use support::open;
use threadgrid::app::run::RunAction;
use threadgrid::app::{Action, Language, Memory, Notice, State, View, link, snapshot};
use threadgrid::kernel;
use threadgrid::kernel::report::Source;
use threadgrid::kernel::request::Request;
use threadgrid::model::launch::Unit;
use threadgrid::model::{Api, Axis};
use threadgrid::run::typed::{Expecting, normalise};
use threadgrid::run::{
    AxisTexts, KernelExample, LaunchFields, Phase, RunResults, RunnerFailure, Shown, lines,
    resource_fields, value_fields,
};
use threadgrid::share::pinned_link;
use threadgrid_runner::{Answer, Reply, Task};

const OWN: &str = "RWStructuredBuffer<float> result;\nuint n;\nfloat gain, bias, power;\n\
    [numthreads(4, 1, 1)] void Fill(uint3 id : SV_DispatchThreadID) { if (id.x < n) result[id.x] = gain * power + bias; }";

fn request(state: &State) -> Request {
    state.run.draft.request(state.api)
}

fn with_own_code(code: &str) -> State {
    let mut state = open("view=run");
    state.apply(Action::Run(RunAction::Code(code.into())));
    state
}

fn receive(results: &mut RunResults, request: &Request) {
    results.begin(Phase::Running(0));
    let answer = Answer::Report(Box::new(kernel::run(request, &mut |_| {})));
    results.receive(&Task::Judge, Reply::Done { answer, memory_bytes: 0.0 }, request.api);
}

fn results_of(state: &State) -> RunResults {
    let mut results = RunResults::default();
    receive(&mut results, &request(state));
    results
}

#[test]
fn fields_take_what_the_other_views_take_and_leave_expressions_alone() {
    use Expecting::{BufferSize, Count, List, Scalar, TextureSize};
    for (typed, expecting, read) in [
        ("1920x1080", TextureSize, "1920, 1080"),
        ("１９２０×１０８０", TextureSize, "1920, 1080"),
        ("1,920 × 1,080", TextureSize, "1920, 1080"),
        ("64,128", TextureSize, "64, 128"),
        ("height=1080, width=1920", TextureSize, "1920, 1080"),
        ("width,height", TextureSize, "width, height"),
        ("1,024", BufferSize, "1024"),
        ("65,536", BufferSize, "65536"),
        ("256,256", BufferSize, "256, 256"),
        ("width × height", BufferSize, "width * height"),
        ("total + 1", BufferSize, "total + 1"),
        ("1,920", Count, "1920"),
        ("0x40", Count, "64"),
        ("ceil(1000/64)", Count, "16"),
        ("Dispatch(120,135,1)", Count, "120, 135, 1"),
        ("min(4,100 + n)", Count, "min(4,100 + n)"),
        ("(n + 63) / 64", Count, "(n + 63) / 64"),
        ("1,000,000", Scalar, "1000000"),
        ("−0.5", Scalar, "-0.5"),
        ("2.0", Scalar, "2.0"),
        ("double", Scalar, "double"),
        ("100,200", List, "100, 200"),
        ("(40, 24)", List, "40, 24"),
        ("1,2,3,4", List, "1, 2, 3, 4"),
        ("  ", Scalar, ""),
    ] {
        assert_eq!(normalise(typed, expecting), read, "{typed}");
    }
}

#[test]
fn an_axis_keeps_to_itself_unless_it_is_a_list() {
    let axes = AxisTexts::read("5, max(1, n)");
    assert_eq!(axes.with(Axis::X, "(n").0.y, "max(1, n)");
    assert_eq!(axes.with(Axis::Y, "").text(), "5, 1, 1");
    assert_eq!(axes.with(Axis::Z, "8, 8").text(), "8, 8, 1");
}

#[test]
fn an_edit_is_found_between_characters() {
    assert_eq!(lines::difference("가나다", "가너다"), (3..6, "너"));
    assert_eq!(lines::difference("a\na\n", "a\na\na\n"), (4..4, "a\n"));
    assert_eq!(lines::byte_range("a\n가\nc", 1, 1), 2..6);
    assert_eq!(lines::byte_range("a\n", 5, 1), 2..2);
}

#[test]
fn explores_launch_is_never_taken_for_the_users() {
    let mut state = open("numthreads=16,16&dispatch=9,9");
    state.apply(Action::Show(View::Run));
    state.apply(Action::Run(RunAction::Code(OWN.into())));
    assert_eq!(request(&state), Request::new(Api::Hlsl, OWN));
    assert_eq!(open("view=run&dispatch=n/2").stage, open("").stage);
}

#[test]
fn an_examples_inputs_outlast_edits_but_not_another_kernel() {
    let example = KernelExample::Halo.code(Api::Hlsl);
    let mut state = with_own_code(&example.replace("sum / 9", "sum"));
    assert_eq!(request(&state).sizes["result"], "width, height");
    state.apply(Action::Run(RunAction::Code(OWN.into())));
    assert!(request(&state).sizes.is_empty());
    state.apply(Action::Run(RunAction::Code(example.into())));
    assert_eq!(link::write(&state), "view=run&example=halo");
}

#[test]
fn switching_the_api_keeps_the_users_text_and_translates_an_example() {
    let mut own = with_own_code(OWN);
    let mut example = open("view=run&example=reduction");
    for state in [&mut own, &mut example] {
        state.apply(Action::Api(Api::Cuda));
    }
    assert_eq!(request(&own).code, OWN);
    assert_eq!(request(&example).code, KernelExample::Reduction.code(Api::Cuda));
}

#[test]
fn code_enters_a_link_only_through_share() {
    let state = with_own_code(OWN);
    assert_eq!(link::write(&state), "view=run");
    let mut opened = open(&pinned_link(&state));
    assert_eq!(request(&opened), request(&state));

    opened.apply(Action::Language(Language::Korean));
    assert!(link::write(&opened).contains("&code="));
    opened.apply(Action::Run(RunAction::Code("edited".into())));
    assert_eq!(link::write(&opened), "view=run&lang=ko");
    opened.apply(Action::Show(View::Explore));
    assert!(!pinned_link(&opened).contains("code="));
}

#[test]
fn a_link_holds_up_to_64_kb_of_code() {
    let fits = "a".repeat(link::MOST_CODE_BYTES);
    assert_eq!(request(&open(&pinned_link(&with_own_code(&fits)))).code, fits);
    assert!(!pinned_link(&with_own_code(&format!("{fits}a"))).contains("code="));
    let refused = open(&format!("view=run&code={fits}a"));
    std::assert_matches!(&refused.notices[..], [Notice::Unreadable { key, .. }] if key == "code");
}

#[test]
fn a_bad_key_gets_a_notice_and_the_rest_of_the_link_opens() {
    let state = open("view=run&example=nothing&wave=3&contents.a=noise&VALUE.Tile%5B0%5D=4");
    assert_eq!(state.notices.len(), 3);
    assert_eq!(request(&state).values["Tile[0]"], "4");
    assert_eq!(request(&open("view=run&code=a%0D%0Ab")).code, "a\nb");
}

#[test]
fn nothing_that_replaces_the_users_text_loses_it() {
    let mut state = with_own_code("first");
    state.apply(Action::Run(RunAction::Example(KernelExample::Reduction)));
    state.apply(Action::Run(RunAction::Code("second".into())));
    state.apply(Action::OpenLink { fragment: "view=run&api=cuda&code=third".into(), seed: 1 });
    state.apply(Action::OpenLink { fragment: "view=run&api=cuda&value.n=4".into(), seed: 1 });
    assert_eq!(request(&state).code, "third");
    let fourth = "__global__ void fourth() {}";
    state.apply(Action::Run(RunAction::OpenFiles(vec![(String::new(), fourth.into())])));

    let mut state = snapshot::read(&snapshot::write(&state), Memory::default()).unwrap();
    for (code, api) in
        [("third", Api::Cuda), ("second", Api::Hlsl), ("first", Api::Hlsl), (fourth, Api::Cuda)]
    {
        state.apply(Action::Run(RunAction::TakeBack));
        assert_eq!((request(&state).code.as_str(), state.api), (code, api));
    }
}

#[test]
fn a_snapshot_from_before_run_still_opens() {
    let written = snapshot::write(&open("dispatch=7,7"));
    let (pairs, _) = written.split_once("&run.0=").unwrap();
    assert_eq!(snapshot::read(pairs, Memory::default()).unwrap().launch().groups().total(), 49);
}

#[test]
fn what_was_not_stated_is_marked_until_it_is() {
    let mut state = with_own_code(OWN);
    let results = results_of(&state);
    let inputs = state.run.draft.inputs();
    let launch = LaunchFields::new(state.api, &inputs, &results).unwrap();
    assert_eq!((launch.group_size_source, launch.dispatch_source), (Source::Code, Source::Assumed));
    let values = value_fields(OWN, &inputs, &results);
    assert_eq!(values[0].name, "n");
    let folded: Vec<_> = values.iter().map(|value| value.is_minor).collect();
    assert_eq!(folded, [false, true, true, true]);
    assert_eq!(values[0].source, Some(Source::Assumed));
    assert_eq!(resource_fields(&inputs, &results)[0].source, None);

    state.apply(Action::Run(RunAction::Value("n".into(), values[0].text.clone())));
    let values = value_fields(OWN, &state.run.draft.inputs(), &results);
    assert_eq!(values[0].source, Some(Source::User));
}

#[test]
fn an_input_that_stops_the_first_run_still_has_a_field() {
    let state = open("view=run&example=missing-guard&value.count=1/0");
    let values = value_fields("", &state.run.draft.inputs(), &results_of(&state));
    assert!(values.iter().any(|value| value.name == "count" && value.text == "1/0"));

    let state = open("view=run&example=missing-guard&dispatch=oops");
    let launch = LaunchFields::new(state.api, &state.run.draft.inputs(), &results_of(&state));
    assert_eq!(launch.unwrap().dispatch.text(), "oops, 1, 1");
}

#[test]
fn a_launch_is_shown_in_what_the_apis_call_counts() {
    for (link, unit, text) in [
        ("api=opencl", Unit::Threads, "1024, 1, 1"),
        ("api=metal&threads=count", Unit::Threads, "count, 1, 1"),
        ("api=cuda&threads=count", Unit::Groups, "16, 1, 1"),
    ] {
        let state = open(&format!("view=run&example=missing-guard&{link}"));
        let results = results_of(&state);
        let launch = LaunchFields::new(state.api, &state.run.draft.inputs(), &results).unwrap();
        assert_eq!((launch.unit, launch.dispatch.text().as_str()), (unit, text));
        // Only `dispatchThreads` stops at the last element.
        assert_eq!(results.state_name() == "clean", state.api == Api::Metal, "{link}");
    }
}

#[test]
fn a_result_is_current_only_beside_its_own_inputs() {
    let mut results = results_of(&open("view=run"));
    assert_eq!((results.state_name(), results.is_old()), ("fault", false));
    let good = results.last_good.clone();

    results.begin(Phase::Running(0));
    assert_eq!((results.state_name(), results.is_old()), ("running", true));
    receive(&mut results, &Request::new(Api::Hlsl, "[numthreads(1,1,1)] void A() {\n int a = ; }"));
    assert_eq!((results.state_name(), results.is_old()), ("unreadable", true));
    assert_eq!(results.marked_lines()[0].0, 2);
    assert!(results.last_good == good && results.setup.is_some());

    results.begin(Phase::Running(0));
    results.fail(&Task::Judge, RunnerFailure::Crashed);
    assert_eq!((results.state_name(), results.marked_lines().len()), ("stopped", 0));
}

#[test]
fn a_crash_while_repairs_are_tried_keeps_the_verdict() {
    let mut results = results_of(&open("view=run"));
    results.fail(&Task::Repair, RunnerFailure::Crashed);
    assert_eq!(results.state_name(), "fault");
    let draw = results.next_task(&Shown::default()).unwrap();
    results.fail(&draw, RunnerFailure::Crashed);
    assert_eq!(results.next_task(&Shown::default()), None);
}

#[test]
fn a_repair_for_several_findings_is_offered_once() {
    let state = open("view=run&example=missing-guard");
    let mut results = results_of(&state);
    let repairs = kernel::repairs(&request(&state), results.current().unwrap());
    results.receive(
        &Task::Repair,
        Reply::Done { answer: Answer::Repairs(repairs), memory_bytes: 0.0 },
        state.api,
    );
    assert_eq!([0, 1, 2].map(|finding| results.repairs_for(finding).count()), [1, 0, 0]);
}

#[test]
fn dropped_files_join_those_that_they_belong_to() {
    let kernel = |name: &str| format!("#include \"a.h\"\r\n[numthreads(1,1,1)] void {name}() {{}}");
    let mut state = open("view=run");
    let mut drop = |files: &[(&str, &str)]| {
        let dropped = files.iter().map(|(name, text)| (name.to_string(), text.to_string()));
        state.apply(Action::Run(RunAction::OpenFiles(dropped.collect())));
        let Request { code, values, .. } = request(&state);
        state.apply(Action::Run(RunAction::Value("n".into(), "4".into())));
        assert!(!code.contains('\r'));
        let names = threadgrid::kernel::files::split(&code).into_iter().map(|file| file.name);
        (names.collect::<Vec<_>>().join(" "), code.contains("New"), values.contains_key("n"))
    };
    assert_eq!(
        drop(&[("host.cpp", ""), ("k.usf", &kernel("Old"))]),
        ("k.usf host.cpp".into(), false, false)
    );
    assert_eq!(drop(&[("a.h", "")]), ("k.usf host.cpp a.h".into(), false, true));
    assert_eq!(drop(&[("K.usf", &kernel("New"))]), ("K.usf host.cpp a.h".into(), true, true));
    assert_eq!(drop(&[("other.cu", "__global__ void k() {}")]), ("other.cu".into(), false, false));
}
