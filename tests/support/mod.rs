//! Helpers that several test files share. Each file uses only some.
#![allow(dead_code)]

use futures::future::LocalBoxFuture;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use threadgrid::app::{Memory, State, link};
use threadgrid::check::analysis::NotCounted;
use threadgrid::check::formula::Formula;
use threadgrid::kernel::host::{self, Answers, Found, Refusal};
use threadgrid::kernel::writes::{WriteFocus, WriteReport};
use threadgrid::kernel::{WriteQuery, count_writes};
use threadgrid::model::launch::Unit;
use threadgrid::model::{GroupSize, Launch, PerAxis, xyz};
use threadgrid::run::RunnerFailure;
use threadgrid::typed::tidy;

/// The same cases on every run, unless PROPTEST_RNG_SEED says otherwise.
pub fn seeded() -> Config {
    let default = Config::default();
    let rng_seed =
        if default.rng_seed == RngSeed::Random { RngSeed::Fixed(7) } else { default.rng_seed };
    Config { rng_seed, failure_persistence: None, ..default }
}

pub fn places(PerAxis { x: width, y: height, z: depth }: PerAxis) -> impl Iterator<Item = PerAxis> {
    (0..depth)
        .flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| xyz(x, y, z))))
}

pub fn axes(values: impl Strategy<Value = [u64; 3]>) -> impl Strategy<Value = PerAxis> {
    values.prop_map(PerAxis::from)
}

/// Small enough to walk thread by thread, and stated in groups or in threads.
pub fn small_launch() -> impl Strategy<Value = Launch> {
    ([1..6u64, 1..5u64, 1..4u64], [1..14u64, 1..6u64, 1..4u64], any::<bool>()).prop_map(
        |(size, arguments, in_threads)| {
            let unit = if in_threads { Unit::Threads } else { Unit::Groups };
            Launch::new(GroupSize::new(size.into()).unwrap(), unit, arguments.into()).unwrap()
        },
    )
}

/// Spread over every order of magnitude up to `2^bits - 1`.
pub fn magnitude(bits: u32) -> impl Strategy<Value = u64> {
    (any::<u64>(), 0..=bits)
        .prop_map(|(value, bits)| value.checked_shr(64 - bits).unwrap_or(0).max(1))
}

pub fn any_launch() -> impl Strategy<Value = Launch> {
    (
        [magnitude(16), magnitude(8), magnitude(6)],
        [magnitude(32), magnitude(32), magnitude(32)],
        1..=3usize,
    )
        .prop_filter_map("too large a group", |(mut size, mut groups, rank)| {
            size[rank..].fill(1);
            groups[rank..].fill(1);
            Launch::new(GroupSize::new(size.into()).ok()?, Unit::Groups, groups.into()).ok()
        })
}

pub fn open(fragment: &str) -> State {
    open_with(fragment, Memory::default())
}

pub fn open_with(fragment: &str, memory: Memory) -> State {
    let mut state = State::new(memory, 1);
    link::open(&mut state, fragment, 1);
    state
}

pub fn find(text: &str) -> Result<Found, Refusal> {
    host::find(&tidy(text), &Answers::new())
}

/// In place of the worker.
pub fn count<'a>(
    query: WriteQuery,
) -> LocalBoxFuture<'a, Result<Option<WriteReport>, RunnerFailure>> {
    Box::pin(async move { Ok(count_writes(&query, &mut |_| {})) })
}

pub fn run_formula(formula: &Formula, focus: WriteFocus) -> Result<WriteReport, NotCounted> {
    pollster::block_on(formula.run(focus, &count))
}
