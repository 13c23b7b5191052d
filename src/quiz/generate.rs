//! Random scenarios that can tell a right method from a wrong one.

use fastrand::Rng;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Question, QuestionKind, Scenario};
use crate::model::{Extent, GroupId, GroupSize, Launch, LocalId, PerAxis, sizing};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
pub enum Level {
    #[strum(serialize = "1d")]
    Line,
    #[default]
    #[strum(serialize = "2d")]
    Plane,
    #[strum(serialize = "3d")]
    Volume,
    #[strum(serialize = "real")]
    Real,
}

type Sizes = &'static [[u64; 3]];

/// Group sizes and data sizes that real code pairs up.
const REAL: [(Sizes, Sizes); 3] = [
    (
        &[[8, 8, 1], [16, 16, 1], [16, 8, 1], [32, 8, 1], [8, 4, 1]],
        &[
            [1920, 1080, 1],
            [1280, 720, 1],
            [2560, 1440, 1],
            [1366, 768, 1],
            [800, 600, 1],
            [1024, 1024, 1],
            [1600, 900, 1],
        ],
    ),
    (
        &[[64, 1, 1], [128, 1, 1], [256, 1, 1]],
        &[[1000, 1, 1], [4096, 1, 1], [5000, 1, 1], [10_000, 1, 1]],
    ),
    (&[[4, 4, 4], [8, 8, 4]], &[[64, 64, 64], [160, 90, 64], [50, 50, 50]]),
];

/// Draws `u32`s only, which fastrand gives alike on wasm and natively.
fn between(rng: &mut Rng, least: u64, most: u64) -> u64 {
    rng.u32(least as u32..=most as u32).into()
}

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[between(rng, 0, options.len() as u64 - 1) as usize]
}

/// A scenario on which no mistake that applies to any of `kinds` gives the right answer.
pub fn generate(rng: &mut Rng, level: Level, kinds: &[QuestionKind]) -> Scenario {
    // Drawn once, so that the search cannot favour one sort of size.
    let divides_evenly = rng.u32(0..3) == 0;
    let mut telling = None;
    for attempt in 0.. {
        let Some(scenario) = draw(rng, level, divides_evenly) else { continue };
        let questions = || kinds.iter().map(|&kind| Question { kind, scenario });
        if level == Level::Real {
            return scenario;
        }
        if questions().all(|question| exposes_every_trap(&question)) {
            telling = Some(scenario);
            if questions().all(|question| tells_traps_apart(&question)) {
                break;
            }
        }
        // Telling the mistakes from each other is worth a short search, no more.
        if attempt >= 60 && telling.is_some() {
            break;
        }
    }
    telling.expect("the loop only ends with a scenario")
}

fn exposes_every_trap(question: &Question) -> bool {
    let right = question.answer();
    question.traps().all(|mistake| !mistake.answers(question).contains(&right))
}

fn tells_traps_apart(question: &Question) -> bool {
    let mut seen = Vec::new();
    question.traps().all(|mistake| {
        let answers = mistake.answers(question);
        let is_new = answers.iter().all(|answer| !seen.contains(answer));
        seen.extend(answers);
        is_new
    })
}

fn draw(rng: &mut Rng, level: Level, divides_evenly: bool) -> Option<Scenario> {
    // The largest group size and group count on each axis that stay doable on paper.
    let (sizes, counts) = match level {
        Level::Line => ([12, 1, 1], [8, 1, 1]),
        Level::Plane => ([6, 5, 1], [5, 4, 1]),
        Level::Volume => ([5, 4, 3], [4, 3, 3]),
        Level::Real => {
            let (sizes, data) = REAL[pick(rng, &[0, 0, 0, 1, 2])];
            let size = GroupSize::literal(pick(rng, sizes).into());
            let data = Extent(pick(rng, data).into());
            return with_thread(
                rng,
                Launch::of_groups(size, sizing::groups_for(data, size).0),
                data,
            );
        }
    };
    let [size, groups] =
        [sizes, counts].map(|most| most.map(|most| between(rng, most.min(2), most)));
    let launch = Launch::literal(size, groups);
    let extent = launch.extent().0;
    let data = PerAxis::from_fn(|axis| {
        extent[axis] - if divides_evenly { 0 } else { between(rng, 0, launch.size()[axis] - 1) }
    });
    if !divides_evenly && data == extent {
        return None;
    }
    with_thread(rng, launch, Extent(data))
}

fn with_thread(rng: &mut Rng, launch: Launch, data: Extent) -> Option<Scenario> {
    // A zero hides the term that it multiplies.
    let [group, local] = [launch.groups().0, launch.size().axes()]
        .map(|counts| counts.map(|count| between(rng, 1.min(count - 1), count - 1)));
    Some(Scenario {
        launch,
        thread: launch.nearest_in_group(GroupId(group), LocalId(local))?,
        data,
    })
}
