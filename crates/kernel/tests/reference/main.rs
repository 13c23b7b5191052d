//! Seeded random kernels, in all six languages, against a naive reference that shares no code with
//! the runner. `REFERENCE_SEEDS` asks for more of them:
//!
//!     REFERENCE_SEEDS=20000 cargo test -p threadgrid-kernel --profile fuzz --test reference

mod generate;
mod judge;
mod print;
mod trace;
mod tree;

use std::collections::BTreeMap;

use judge::{Counts, Verdict};
use threadgrid_kernel::finding::{Doubt, FindingKind};
use threadgrid_kernel::report::{RunOutcome, Unjudged};
use threadgrid_kernel::request::Request;
use threadgrid_kernel::{final_contents, run};

const DEFAULT_SEEDS: u64 = 500;

fn compare(request: &Request, expected: &Verdict) -> Result<(), String> {
    let outcome = run(request, &mut |_| {}).outcome;
    let RunOutcome::Ran { findings, mut unjudged } = outcome else {
        return Err(format!("it did not run: {outcome:?}"));
    };
    // Whether a compiler can prove a barrier uniform is not a matter of what the threads do.
    unjudged.retain(|entry| !matches!(entry, Unjudged::UnprovenBarrier { .. }));
    if expected.depends_on_order || !expected.is_order_defined {
        unjudged.retain(|entry| {
            !matches!(entry, Unjudged::Uncertain { doubt: Doubt::AtomicOrder, .. })
        });
    }
    // Every input is stated, so only a fence beside an atomic can leave a doubt.
    let mut doubts = findings.iter().filter_map(|finding| finding.doubt);
    if !unjudged.is_empty() || doubts.any(|doubt| doubt != Doubt::HandOver) {
        return Err(format!("it is in doubt: {unjudged:?} {findings:?}"));
    }

    let mut counts = Counts::new();
    for finding in findings {
        let needs_order =
            matches!(finding.kind, FindingKind::Race | FindingKind::UninitialisedRead);
        if expected.is_order_defined || !needs_order {
            counts.insert((finding.kind, finding.resource), finding.count);
        }
    }
    for key in counts.keys().chain(expected.counts.keys()) {
        let of = |counts: &Counts| counts.get(key).copied().unwrap_or(0);
        let allowed = of(&expected.counts)..=of(&expected.counts) + of(&expected.undecided);
        if !allowed.contains(&of(&counts)) {
            return Err(format!("{key:?}: expected {allowed:?}, got {}", of(&counts)));
        }
    }

    if let Some(expected) = &expected.contents {
        let contents = final_contents(request).unwrap();
        if contents != *expected {
            return Err(format!("expected {expected:?}\n     got {contents:?}"));
        }
    }
    Ok(())
}

#[test]
fn random_kernels_agree_with_the_reference() {
    let seeds =
        std::env::var("REFERENCE_SEEDS").map_or(DEFAULT_SEEDS, |text| text.parse().unwrap());
    let mut failures = Vec::new();
    for seed in 0..seeds {
        let kernel = generate::kernel(seed);
        let request = print::request(&kernel);
        if let Err(difference) = compare(&request, &judge::judge(&kernel)) {
            let Request { code, group_size, dispatch, wave, sizes, values, .. } = request;
            let inputs =
                format!("{group_size:?} by {dispatch:?}, wave {wave}, {sizes:?} {values:?}");
            failures.push(format!("seed {seed}: {inputs}\n{code}\n{difference}"));
        }
    }
    let count = failures.len();
    failures.sort_by_key(String::len);
    failures.truncate(3);
    assert!(count == 0, "{count} of {seeds} differ. The shortest:\n{}", failures.join("\n\n"));
}

/// Agreement would mean little if the kernels were all clean, or all broken in the same way.
#[test]
fn the_kernels_have_every_kind_of_finding_and_many_have_none() {
    let mut kernels_with: BTreeMap<&str, u64> = BTreeMap::new();
    for seed in 0..DEFAULT_SEEDS {
        let verdict = judge::judge(&generate::kernel(seed));
        let mut traits: Vec<&str> = verdict.counts.keys().map(|(kind, _)| kind.into()).collect();
        traits.dedup();
        if verdict.counts.is_empty() && verdict.contents.is_some() {
            traits.push("clean");
        }
        for name in traits {
            *kernels_with.entry(name).or_default() += 1;
        }
    }
    println!("{kernels_with:?}");
    let fewest = [
        ("clean", 100),
        ("race", 100),
        ("out-of-bounds-read", 10),
        ("out-of-bounds-write", 10),
        ("uninitialised-read", 10),
        ("unwritten", 10),
        ("divergent-barrier", 10),
    ];
    for (name, fewest) in fewest {
        assert!(kernels_with.get(name) >= Some(&fewest), "too few are {name}: {kernels_with:?}");
    }
}
