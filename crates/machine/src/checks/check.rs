//! What every check has in common.

use std::collections::{BTreeMap, BTreeSet};

use crate::finding::{Doubt, KernelFinding, Unjudged};
use crate::interpreter::{Job, Observer};
use crate::ir::ResourceId;

pub trait Check: Observer {
    /// The memory that it will take. It takes none before the first batch, so that a run that is
    /// too large can be refused.
    fn bytes(&self) -> u64 {
        0
    }

    fn conclude(self: Box<Self>, job: &Job, conclusions: &mut Conclusions);
}

#[derive(Default)]
pub struct Conclusions {
    pub findings: Vec<KernelFinding>,
    pub unjudged: Vec<Unjudged>,
    uncertain: BTreeMap<Doubt, BTreeSet<u32>>,
    /// For each resource without a size, the lowest and highest index on each axis.
    pub touched: BTreeMap<ResourceId, Vec<(u64, u64)>>,
    /// For each resource that has any: which of its elements have a finding.
    pub faulty: BTreeMap<ResourceId, Vec<bool>>,
}

impl Conclusions {
    pub fn note_uncertain(&mut self, doubt: Doubt, lines: impl IntoIterator<Item = u32>) {
        for line in lines {
            self.uncertain.entry(doubt).or_default().insert(line);
        }
    }

    pub fn note_faulty(&mut self, resource: ResourceId, count: u64, mut is_faulty: Vec<bool>) {
        if count == 0 {
            return;
        }
        for (own, known) in
            is_faulty.iter_mut().zip(self.faulty.remove(&resource).unwrap_or_default())
        {
            *own |= known;
        }
        self.faulty.insert(resource, is_faulty);
    }

    /// Everything that could not be judged. An assumed launch is said once, and not line by line.
    pub fn all_unjudged(&self) -> Vec<Unjudged> {
        let by_line = self.uncertain.iter().filter(|(doubt, _)| **doubt != Doubt::AssumedLaunch);
        let uncertain = by_line.map(|(&doubt, lines)| Unjudged::Uncertain {
            doubt,
            lines: lines.iter().copied().collect(),
        });
        self.unjudged.iter().cloned().chain(uncertain).collect()
    }

    /// One array of a function that is called twice is two resources, and still one finding.
    pub fn add(&mut self, finding: KernelFinding) {
        let is_same = |known: &&mut KernelFinding| {
            known.kind == finding.kind && known.resource == finding.resource
        };
        let Some(known) = self.findings.iter_mut().find(is_same) else {
            return self.findings.push(finding);
        };
        let count = known.count + finding.count;
        let mut lines = [&known.lines[..], &finding.lines].concat();
        lines.sort_unstable();
        lines.dedup();
        if finding.level > known.level {
            *known = finding;
        }
        known.count = count;
        known.lines = lines;
    }
}
