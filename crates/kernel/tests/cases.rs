//! Holds every kernel in tests/cases/ to what is written above it.

mod support;

use std::collections::BTreeMap;

use support::Case;
use threadgrid_kernel::cost::{Measure, Traffic};
use threadgrid_kernel::finding::KernelFinding;
use threadgrid_kernel::report::{RepairStep, RunOutcome, Source};
use threadgrid_kernel::request::Request;
use threadgrid_kernel::{final_contents, judge, repairs, run};
use threadgrid_model::format::joined;

fn describe(finding: &KernelFinding) -> String {
    let level: &str = finding.level.into();
    let kind: &str = finding.kind.into();
    let resource = finding.resource.as_ref().map_or(String::new(), |name| format!(" {name}"));
    let lines = joined(&finding.lines, " ");
    format!("{level} {kind}{resource}, {} times, lines {lines}, {:?}", finding.count, finding.cause)
}

fn describe_step(step: &RepairStep) -> String {
    match step {
        RepairStep::Insert { code, before_line } => format!("`{code}` before {before_line}"),
        RepairStep::Guard { condition, line } => format!("`{condition}` around {line}"),
        RepairStep::Replace { new, line, .. } => format!("`{new}` on {line}"),
        RepairStep::Launch(launch) => format!("{} groups", launch.groups().0),
    }
}

/// Totals are requests and then sectors or passes, as a profiler gives them for a whole kernel.
fn cost_facts(request: &Request) -> Vec<(String, String)> {
    let replay = judge(request, &mut |_| {}).1.unwrap();
    let costs = replay.costs().unwrap();
    let mut facts = Vec::new();
    let mut totals: BTreeMap<String, Traffic> = BTreeMap::new();
    for access in &costs.accesses {
        let kind = format!("{:?}", access.kind).to_lowercase();
        let Traffic { requests, units, used_bytes, .. } = access.traffic;
        let cause = access.worst.and_then(|worst| worst.cause);
        let own = match (access.measure, cause) {
            (Err(reason), _) => format!("{reason:?}"),
            (_, Some(cause)) => format!("{requests}, {units}, {cause:?}"),
            (_, None) => format!("{requests}, {units}"),
        };
        facts.push((format!("cost.{}.{kind}.{}", access.line, access.name), own));
        facts.push((format!("cost.{}.{kind}.bytes", access.line), used_bytes.to_string()));
        let space = if access.measure == Ok(Measure::Passes) { "shared-" } else { "" };
        totals.entry(format!("cost.{space}{kind}")).or_default().add(access.traffic);
    }
    for (key, total) in totals {
        facts.push((key, format!("{}, {}", total.requests, total.units)));
    }
    for branch in &costs.branches {
        let splits = format!("{} of {}", branch.splits, branch.waves);
        facts.push((format!("cost.{}.splits", branch.line), splits));
    }
    facts
}

/// All that can be said of a run, in the form of a case's lines.
fn facts(case: &Case) -> Vec<(String, String)> {
    let report = run(&case.request, &mut |_| {});
    let mut facts = vec![("state".to_owned(), <&str>::from(report.outcome.state()).to_owned())];
    let mut note = |key: &str, value: String| facts.push((key.to_owned(), value));
    match &report.outcome {
        RunOutcome::Ran { findings, unjudged } => {
            findings.iter().for_each(|finding| note("finding", describe(finding)));
            unjudged.iter().for_each(|unjudged| note("unjudged", format!("{unjudged:?}")));
        }
        other => note("because", format!("{other:?}")),
    }
    if let Some(setup) = &report.setup {
        note("launch", format!("{} by {}", setup.launch.size().axes(), setup.launch.groups().0));
        for value in setup.values.iter().filter(|value| value.source == Source::Assumed) {
            note("assumed", format!("{} = {}", value.name, value.text));
        }
        for resource in setup.resources.iter().filter(|resource| resource.size.is_none()) {
            note("likely", format!("{} = {}", resource.name, resource.likely_sizes.join(" or ")));
        }
    }
    let offered = repairs(&case.request, &report);
    if offered.is_empty() {
        note("repair", "none".into());
    }
    for repair in offered {
        note("repair", repair.steps.iter().map(describe_step).collect::<Vec<_>>().join(", "));
        let mut repaired = case.request.clone();
        repaired.apply(&repair.change);
        let (RunOutcome::Ran { findings: before, .. }, RunOutcome::Ran { findings: after, .. }) =
            (&report.outcome, run(&repaired, &mut |_| {}).outcome)
        else {
            panic!("{}: the repaired kernel does not run", case.name);
        };
        assert!(after.len() < before.len(), "{}: {after:?}", case.name);
    }
    if case.expected.iter().any(|(key, _)| key.starts_with("cost.")) {
        cost_facts(&case.request).into_iter().for_each(|(key, value)| note(&key, value));
    }
    if case.expected.iter().any(|(key, _)| key.starts_with("result.")) {
        for (name, numbers) in final_contents(&case.request).unwrap_or_default() {
            let rounded: Vec<f64> =
                numbers.iter().map(|number| (number * 1e4).round() / 1e4 + 0.0).collect();
            note(&format!("result.{name}"), joined(&rounded, ", "));
        }
    }
    facts
}

#[test]
fn every_case_gives_what_it_says() {
    let mut failures = Vec::new();
    for case in support::cases() {
        assert!(
            case.expected.iter().any(|(key, _)| key == "state"),
            "{} expects no state",
            case.name
        );
        let facts = facts(&case);
        let is_missing = case.expected.iter().any(|expected| !facts.contains(expected));
        let is_extra =
            facts.iter().any(|fact| fact.0 == "finding" && !case.expected.contains(fact));
        if is_missing || is_extra {
            let lines: Vec<String> =
                facts.iter().map(|(key, value)| format!("  {key}: {value}")).collect();
            failures.push(format!("{}\n{}", case.name, lines.join("\n")));
        }
    }
    assert!(
        failures.is_empty(),
        "{} cases differ. They gave:\n{}",
        failures.len(),
        failures.join("\n")
    );
}
