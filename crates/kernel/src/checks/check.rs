//! What every check has in common.

use std::collections::BTreeMap;

use crate::finding::KernelFinding;
use crate::ir::ResourceId;
use crate::machine::{Job, Observer};
use crate::report::Unjudged;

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
    /// For each resource without a size, the lowest and highest index on each axis.
    pub touched: BTreeMap<ResourceId, Vec<(u64, u64)>>,
}

impl Conclusions {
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
