//! Run's pictures and notes, from a link through the runner to what is drawn and said.

mod support;

use std::rc::Rc;

use strum::VariantArray;
use support::open;
use threadgrid::app::run::RunAction;
use threadgrid::app::{Action, Language, Memory, State, link, snapshot};
use threadgrid::figure::{self, Colour, Layer, Picture, Theme, Viewport};
use threadgrid::kernel::trace::{Colouring, Sheet};
use threadgrid::model::Api;
use threadgrid::model::format::brief;
use threadgrid::model::layout::CellRun;
use threadgrid::pictures::{captions, run as pictures};
use threadgrid::run::{Drawing, KernelExample, RunResults, ShowAction};
use threadgrid::share::export;
use threadgrid::text::Locale;
use threadgrid::text::run::{pictures as text, working};
use threadgrid_runner::{Desk, Reply, Task, decode, encode};

const ENGLISH: Locale = Locale { language: Language::English, api: Api::Hlsl };

/// Does what the page does, and returns the tasks that it took.
fn settle(desk: &mut Desk, results: &mut RunResults, state: &State) -> Vec<Task> {
    let request = state.run.draft.request(state.api);
    let shown = state.run.draft.inputs().shown;
    let mut tasks = Vec::new();
    while let Some(task) =
        if results.is_running() { Some(Task::Judge) } else { results.next_task(&shown) }
    {
        let reply =
            Reply::Done { answer: desk.answer(&request, &task, &mut |_| {}), memory_bytes: 0.0 };
        results.receive(&task, decode(&encode(&reply)).unwrap(), state.api);
        tasks.push(task);
    }
    tasks
}

fn drawing_of(state: &State) -> Drawing {
    let mut results = RunResults::default();
    settle(&mut Desk::default(), &mut results, state);
    results.drawing.unwrap()
}

fn drawn(keys: &str) -> Drawing {
    drawing_of(&open(&format!("view=run&{keys}")))
}

fn own(code: &str, keys: &str) -> Drawing {
    let mut state = open(&format!("view=run&api=cuda&code=x&{keys}"));
    state.apply(Action::Run(RunAction::Code(code.into())));
    drawing_of(&state)
}

fn id_of(drawing: &Drawing, name: &str) -> usize {
    pictures::setup(drawing).resources.iter().find(|resource| resource.name == name).unwrap().id
}

fn sheet<'a>(drawing: &'a Drawing, name: &str) -> &'a Sheet {
    let mut sheets = drawing.trace.sheets.iter().chain(&drawing.painting.sheets);
    sheets.find(|sheet| sheet.resource == id_of(drawing, name)).unwrap()
}

/// Column, row and length.
fn runs(runs: &[CellRun]) -> Vec<[i64; 3]> {
    runs.iter().map(|run| [run.first.x, run.first.y, run.length]).collect()
}

fn notes(drawing: &Drawing) -> Vec<String> {
    drawing
        .trace
        .working
        .notes
        .iter()
        .map(|note| ENGLISH.plain(&working::sentence(note).unwrap()))
        .collect()
}

fn story(drawing: &Drawing) -> Vec<String> {
    let story = drawing.trace.element.as_ref().unwrap();
    let lines = pictures::element_lines(story, &pictures::setup(drawing).launch);
    [text::element(story)].iter().chain(&lines).map(|line| ENGLISH.plain(line)).collect()
}

fn inside(picture: &Picture) -> Layer {
    let view = Viewport::new(picture, None, None, [340.0, 200.0]);
    figure::draw(picture, &view, &captions(ENGLISH)).layers.remove(0)
}

#[test]
fn a_thread_and_its_group_have_the_same_footprints_in_every_language() {
    for api in Api::VARIANTS {
        let drawing = drawn(&format!("example=blur&api={}", <&str>::from(api)));
        let footprint = |name| {
            drawing
                .trace
                .footprints
                .iter()
                .find(|own| own.resource == id_of(&drawing, name))
                .unwrap()
        };
        assert_eq!(runs(&footprint("source").reads), [[20, 9, 1], [24, 15, 1]], "{api:?}");
        assert_eq!(
            runs(&footprint("source").group),
            Vec::from_iter((7..17).map(|row| [15, row, 10]))
        );
        assert_eq!(runs(&footprint("tile").writes), [[5, 2, 1], [9, 8, 1]]);
        assert_eq!(runs(&footprint("tile").reads), [[1, 3, 3], [1, 4, 3], [1, 5, 3]]);
        assert_eq!(runs(&footprint("result").writes), [[17, 11, 1]]);
    }
}

#[test]
fn notes_give_values_turns_conditions_and_accesses_and_skipped_lines_are_known() {
    let code = "__device__ int twice(int x) {
        return 2 * x;
    }
    __global__ void k(int* a) {
        int i = blockIdx.x * 4 + threadIdx.x;
        int sum = 0;
        for (int k = 0; k < i; k += 2) {
            if (k > 0) sum += a[k];
        }
        if (i < 3) {
            sum = twice(sum);
        } else {
            a[i + 3] = sum;
        }
    }";
    let drawing = own(code, "numthreads=4&dispatch=2&size.a=8&contents.a=ramp&thread=5&damage=0");
    let expected = [
        "Line 5: i = 5.",
        "Line 6: sum = 0.",
        "Line 7: k = 0, 2, 4 · 3 turns.",
        "Line 8: true 2 of 3 times · sum = 2, 6 · reads a[2], a[4].",
        "Line 10: false.",
        "Line 13: writes a[8], out of bounds.",
    ];
    assert_eq!(notes(&drawing), expected);
    assert_eq!(drawing.trace.working.skipped_lines, [2, 11]);
}

#[test]
fn a_reduction_halves_from_phase_to_phase() {
    let mut sums = Vec::new();
    for (phase, at_work) in [16, 8, 4, 2, 1, 1].into_iter().enumerate() {
        let drawing =
            drawn(&format!("example=reduction&contents.numbers=ramp&phase={}", phase + 1));
        assert_eq!(runs(&drawing.trace.at_work), [[0, 2, at_work]]);
        sums.push(sheet(&drawing, "partial").shading.numbers[0]);
    }
    assert_eq!(sums, [32.0, 72.0, 152.0, 312.0, 632.0, 632.0]);

    let third = drawn("example=reduction&phase=3");
    assert_eq!(third.trace.working.skipped_lines, [11, 12, 13, 14, 22]);
    let own = third.trace.ladders[0].arrows.iter().filter(|arrow| arrow.is_own);
    assert_eq!(
        Vec::from_iter(own.map(|arrow| [arrow.row, arrow.from, arrow.to])),
        [[1, 0, 0], [1, 8, 0], [2, 0, 0], [2, 4, 0]]
    );
    assert_eq!(drawn("example=reduction&phase=99").trace.phase, Some(5));
    assert_eq!(drawn("example=gradient&phase=2").trace.phase, None);
}

#[test]
fn an_element_names_its_threads_and_lines() {
    assert_eq!(story(&drawn("example=transpose&element.tile=5,2"))[0], "tile[2][5] = 341",);
    assert_eq!(
        story(&drawn("example=blur&contents.source=ramp&element.source=7,0")),
        [
            "source[(7, 0)] = 7",
            "Line 16 reads it 4 times: thread (0, 1), thread (2, 2), thread (8, 0), thread (10, 1)"
        ]
    );
    assert_eq!(
        story(&drawn("example=missing-guard&element.velocities=1003")),
        ["velocities[1003] is out of bounds", "Line 9 reads it 1 time: thread 1003"]
    );
    assert_eq!(
        story(&drawn("example=reduction&phase=1&contents.numbers=ramp&element.partial=3"))[0],
        "partial[3] = 35"
    );
    // In a flat buffer, the place past a row's end is the start of the next.
    assert_eq!(story(&drawn("example=transpose&element.source=32,0"))[0], "source[32] = 32");
}

#[test]
fn strays_lie_outside_the_edge_on_the_side_where_they_went() {
    let code = "__global__ void k(int* a) {
        __shared__ int tile[2][4];
        unsigned t = threadIdx.x;
        tile[1][t + 1] = 0;
        a[t - 1] = a[t + 1000000];
    }";
    let drawing = own(code, "numthreads=4&dispatch=1&size.a=8");
    assert_eq!(runs(&sheet(&drawing, "tile").strays), [[4, 1, 1]]);
    assert_eq!(runs(&sheet(&drawing, "a").strays), [[-1, 0, 1], [11, 0, 1]]);
    let mip = drawn("example=mip-edge");
    assert_eq!(runs(&sheet(&mip, "source").strays)[22..], [[37, 22, 1], [0, 23, 38]]);
}

#[test]
fn each_colouring_gives_its_numbers() {
    let corners = |keys: &str, name: &str| {
        let drawing = drawn(keys);
        let sheet = sheet(&drawing, name);
        let width = sheet.layout.cells[0] as usize;
        [0, 8, 24, 8 * width, 4 * width].map(|slot| sheet.shading.numbers[slot])
    };
    assert_eq!(corners("example=swizzle", "result"), [0.0, 1.0, 15.0, 3.0, 0.0]);
    assert_eq!(corners("example=swizzle&colour=wave", "result"), [0.0, 0.0, 0.0, 0.0, 1.0]);
    assert_eq!(corners("example=blur&colour=accesses", "source"), [4.0, 4.0, 4.0, 4.0, 2.0]);
    assert_eq!(corners("example=transpose", "result")[..2], [0.0, 256.0]);
    assert_eq!(
        drawn("example=gradient&colour=accesses").painting.threads.as_ref().unwrap().range,
        (1.0, 1.0)
    );
}

#[test]
fn a_race_does_damage_unless_that_is_turned_off() {
    let result = |keys: &str| {
        let drawing = drawn(keys);
        (sheet(&drawing, "result").shading.numbers.clone(), drawing.painting.has_stale_reads)
    };
    let (right, _) = result("example=blur");
    assert_eq!(result("example=halo&damage=0"), (right.clone(), false));
    let (damaged, has_stale_reads) = result("example=halo");
    assert!(has_stale_reads && damaged.iter().zip(&right).all(|(damaged, right)| damaged <= right));
    assert!(damaged.iter().sum::<f64>() < 0.8 * right.iter().sum::<f64>());
}

#[test]
fn the_black_strip_is_black_on_screen() {
    let drawing = drawn("example=black-strip");
    let patch = inside(&pictures::resource(&drawing, id_of(&drawing, "result"), ENGLISH).unwrap())
        .raster
        .unwrap();
    assert_eq!(patch.size(), [40, 28]);
    let pixels = patch.pixels(Theme::Light);
    let at = |x: usize, y: usize| &pixels[4 * (40 * y + x)..][..4];
    assert_eq!([at(20, 14), at(20, 24)], [[128, 128, 128, 255], [0, 0, 0, 255]]);
}

/// The pixels that the marks for faults cover, on a million elements of which `skipped` are unwritten.
fn marked_pixels(skipped: &str) -> i32 {
    let code = format!(
        "__global__ void k(int* a) {{ int i = blockIdx.x * 256 + threadIdx.x; if (!({skipped})) a[i] = 1; }}"
    );
    let drawing = own(&code, "numthreads=256&dispatch=4096&size.a=1024,1024");
    let layer = inside(&pictures::resource(&drawing, id_of(&drawing, "a"), ENGLISH).unwrap());
    assert!(layer.raster.unwrap().size()[0] <= 256);
    let marks = layer.paths.iter().find(|path| path.fill == Some(Colour::Never)).unwrap();
    let area = |rect: &str| {
        let numbers: Vec<i32> =
            rect.split(['M', ' ', 'H', 'V']).filter_map(|number| number.parse().ok()).collect();
        (numbers[2] - numbers[0]) * (numbers[3] - numbers[1])
    };
    marks.data.split_terminator('Z').map(area).sum()
}

#[test]
fn from_afar_a_lone_fault_shows_and_a_few_do_not_look_like_all() {
    assert_eq!(marked_pixels("i == 777777"), 9);
    assert!(6 * marked_pixels("i % 101 == 0") < marked_pixels("i > 0"));
}

#[test]
fn a_picture_too_large_to_keep_whole_is_sampled_and_keeps_its_faults() {
    let code = "__global__ void k(char* a) { int i = blockIdx.x * 1024 + threadIdx.x; if (i != 4097) a[i] = 1; }";
    let drawing = own(code, "numthreads=1024&dispatch=8192&size.a=4096,2048");
    let sheet = sheet(&drawing, "a");
    assert_eq!(sheet.shading.shades[0].nearest_level(0), 1);
    assert_eq!(sheet.faults.as_ref().unwrap().row(1, 0, 0)[..2], [64, 0]);
}

#[test]
fn picking_asks_only_for_what_it_changes() {
    let mut state = open("view=run");
    let mut desk = Desk::default();
    let mut results = RunResults::default();
    assert!(matches!(
        settle(&mut desk, &mut results, &state)[..],
        [Task::Judge, Task::Draw { .. }, Task::Repair]
    ));
    let painting = results.drawing.clone().unwrap().painting;

    let finding = results.current().unwrap().findings()[0].clone();
    state.apply(Action::Run(RunAction::Show(ShowAction::Finding(Box::new(finding)))));
    assert!(matches!(
        settle(&mut desk, &mut results, &state)[..],
        [Task::Draw { needs_painting: false, .. }]
    ));
    assert!(Rc::ptr_eq(&painting, &results.drawing.as_ref().unwrap().painting));
    assert_eq!(link::write(&state), "view=run&example=halo&thread=0,1,0&element.tile=0,1,0");

    state.apply(Action::Run(RunAction::Show(ShowAction::Colouring(Colouring::Wave))));
    // A worker that was replaced meanwhile has judged nothing yet.
    assert!(matches!(
        settle(&mut Desk::default(), &mut results, &state)[..],
        [Task::Draw { needs_painting: true, .. }]
    ));
    assert_eq!(results.drawing.unwrap().painting.colouring, Colouring::Wave);
}

#[test]
fn a_link_and_a_reload_hold_all_that_is_picked_and_picking_is_no_edit() {
    let keys = "thread=3,4,0&colour=group&phase=2&picture=Tile&damage=0&element.Tile=-1,2,0&camera.Tile=3.50,2.00,4.00";
    let mut state = open(&format!("view=run&{keys}&code=x"));
    assert!(state.notices.is_empty());
    state.apply(Action::Run(RunAction::Show(ShowAction::Phase(Some(1)))));
    assert_eq!(link::write(&state), format!("view=run&{keys}&code=x"));
    assert_eq!(snapshot::read(&snapshot::write(&state), Memory::default()).unwrap().run, state.run);
    assert_eq!(open("view=run&thread=-1&colour=red&phase=0&element.a=x&damage=2").notices.len(), 5);
}

#[test]
fn every_example_has_an_image_in_every_colouring_with_none_of_its_code() {
    for (position, example) in KernelExample::VARIANTS.iter().enumerate() {
        for (offset, colouring) in Colouring::VARIANTS.iter().enumerate() {
            let names =
                [example.into(), colouring.into(), Api::VARIANTS[(position + offset) % 6].into()];
            let [example, colouring, api]: [&str; 3] = names;
            let mut state = open(&format!(
                "view=run&example={example}&colour={colouring}&api={api}&phase={}",
                offset + 1
            ));
            assert!(!export(&state, ENGLISH).has_image());
            let drawing = drawing_of(&state);
            let resources = pictures::setup(&drawing).resources.len();
            state.apply(Action::RunDrawn(Some(drawing)));
            let scene = export(&state, ENGLISH).poster.draw(&captions(ENGLISH));
            let rasters = scene.layers.iter().filter_map(|layer| layer.raster.as_ref());
            let painted = rasters.filter(|patch| !patch.pixels(Theme::Dark).is_empty()).count();
            assert_eq!(painted, resources + usize::from(colouring != "value"), "{names:?}");
            assert!(!format!("{:?}", scene.layers.last()).contains("if ("));
        }
    }
}

#[test]
fn a_thread_always_sees_its_own_write() {
    let code = "__global__ void k(int* a) { __shared__ int s; s = 2; a[threadIdx.x] = s; }";
    let drawing = own(code, "numthreads=64&dispatch=1&size.a=64");
    assert_eq!(sheet(&drawing, "a").shading.numbers, [2.0; 64]);
}

#[test]
fn members_are_named_and_the_written_one_is_drawn() {
    let code = "struct P { float x, y; float w[2]; };
    __global__ void k(P* ps) {
        float2 v = make_float2(1, 2);
        v.y = 0.0f / (float)threadIdx.x;
        ps[threadIdx.x].y = v.y;
        v.x = ps[threadIdx.x].w[2 * threadIdx.x];
    }";
    let drawing =
        own(code, "numthreads=2&dispatch=1&size.ps=4&contents.ps=zeros&thread=1&element.ps=1");
    assert_eq!(notes(&drawing)[1], "Line 4: v.y = 0.");
    let sheet = sheet(&drawing, "ps");
    assert_eq!((sheet.component, runs(&sheet.strays)), (Some((1, 4)), vec![[1, 0, 1]]));
    assert_eq!(story(&drawing)[2], "Line 6 reads it 1 time: thread 1");
    let labels = inside(&pictures::resource(&drawing, sheet.resource, ENGLISH).unwrap()).labels;
    assert_eq!((labels[0].0.colour, labels[0].1[0].text.as_str()), (Colour::Problem, "NaN"));
}

#[test]
fn a_volume_opens_on_the_followed_threads_slice() {
    let code = "__global__ void k(int* a) { a[blockIdx.x * 16 + threadIdx.x] = 1; }";
    let drawing = own(code, "numthreads=16&dispatch=4&size.a=4,4,4&thread=37");
    let picture = pictures::resource(&drawing, id_of(&drawing, "a"), ENGLISH).unwrap();
    assert_eq!(Viewport::new(&picture, None, None, [340.0, 200.0]).slice, 2);
}

#[test]
fn a_buffer_that_is_updated_in_place_has_its_phases_too() {
    let code =
        "__global__ void k(int* a) { a[threadIdx.x] += 1; __syncthreads(); a[threadIdx.x] += 10; }";
    let drawing =
        own(code, "numthreads=2&dispatch=1&size.a=2&contents.a=zeros&phase=1&element.a=1");
    assert_eq!(
        (sheet(&drawing, "a").shading.numbers[1], story(&drawing)[0].as_str()),
        (1.0, "a[1] = 1")
    );
}

#[test]
fn made_up_values_are_the_same_in_the_notes_and_the_picture() {
    let code = "__global__ void k(float* a) { float unused = foo();\nfloat x = bar();\na[blockIdx.x] = x; }";
    let drawing = own(code, "numthreads=1&dispatch=3&size.a=3&thread=2");
    assert_eq!(
        notes(&drawing)[1],
        format!("Line 2: x = {}.", brief(sheet(&drawing, "a").shading.numbers[2]))
    );
}
