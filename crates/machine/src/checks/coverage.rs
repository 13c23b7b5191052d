//! Elements that nobody writes, in an output that has a size and that the kernel never reads.

use threadgrid_model::{Axis, PerAxis, unflatten};

use super::check::{Check, Conclusions};
use super::tally::{Occurrence, Tally};
use crate::finding::{Cause, Doubt, Effect, Evidence, FindingKind};
use crate::inputs::{Source, Space};
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::{Origins, ResourceId, ResourceRole, Shape};

struct Output {
    id: ResourceId,
    elements: u64,
    is_written: Vec<bool>,
}

pub struct Coverage(Vec<Option<Output>>);

impl Coverage {
    pub fn new(job: &Job) -> Self {
        let output = |id: ResourceId| {
            let resource = &job.program.resources[id];
            let mut sites = job.program.sites_of(id).peekable();
            let is_output = matches!(resource.space, Space::Buffer | Space::Texture)
                && !resource.scalars.is_empty()
                && resource.role == ResourceRole::Ordinary
                && resource.shape != Shape::Fixed(Vec::new())
                && job.allocations[id].source.is_some()
                && sites.peek().is_some()
                && sites.all(|site| !site.reads());
            is_output.then(|| Output {
                id,
                elements: job.allocations[id].elements(),
                is_written: Vec::new(),
            })
        };
        Self((0..job.program.resources.len()).map(output).collect())
    }
}

impl Observer for Coverage {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let Some(output) = &mut self.0[event.site.resource] else { return };
        output.is_written.resize(output.elements as usize, false);
        let element_bytes = state.job.program.resources[output.id].element_bytes;
        let is_whole = event.site.parts == state.job.program.resources[output.id].scalars;
        for &(offset, scalar) in event.site.parts.iter().take(if is_whole { 1 } else { usize::MAX })
        {
            // A cast can make one scalar cover several elements.
            for byte in (offset..offset + scalar.bytes()).step_by(element_bytes as usize) {
                output.mark(event.addresses, byte, element_bytes);
            }
        }
    }
}

impl Output {
    fn mark(&mut self, addresses: &[u32], byte: u32, element_bytes: u32) {
        let is_written = &mut self.is_written[..];
        // A shift is several times faster than a division.
        if element_bytes.is_power_of_two() {
            let shift = element_bytes.trailing_zeros();
            addresses
                .iter()
                .for_each(|address| is_written[((address + byte) >> shift) as usize] = true);
        } else {
            addresses
                .iter()
                .for_each(|address| is_written[((address + byte) / element_bytes) as usize] = true);
        }
    }

    fn conclude(mut self, job: &Job, conclusions: &mut Conclusions) {
        self.is_written.resize(self.elements as usize, false);
        let Some(first) = self.is_written.iter().position(|&is_written| !is_written) else {
            return;
        };
        let sites = job.program.sites_of(self.id);
        let mut origins =
            sites.clone().fold(Origins::NONE, |origins, site| origins | site.origins());
        let doubts = [
            (job.program.resources[self.id].escapes, Doubt::Undefined),
            (job.allocations[self.id].source == Some(Source::Assumed), Doubt::AssumedSize),
            (job.is_group_size_assumed || job.is_dispatch_assumed, Doubt::AssumedLaunch),
        ];
        for (_, doubt) in doubts.into_iter().filter(|(applies, _)| *applies) {
            origins |= Origins::of(doubt);
        }
        let lines: Vec<u32> = sites.map(|site| site.span.line).collect();
        let mut tally = Tally::default();
        tally.count = self.is_written.iter().filter(|&&is_written| !is_written).count() as u64;
        tally.note(
            Occurrence {
                effect: Effect::KeepsOldContents,
                doubt: origins.doubt(),
                is_telling: false,
            },
            &lines,
            || {
                (
                    Evidence::Unwritten {
                        element: job.element_name(self.id, first as u64),
                        place: job.place_of(self.id, first as u64),
                        of: self.elements,
                    },
                    self.cause(job),
                )
            },
        );
        let is_unwritten = self.is_written.into_iter().map(|is_written| !is_written).collect();
        conclusions.note_faulty(self.id, tally.count, is_unwritten);
        tally.conclude(FindingKind::Unwritten, Some(self.id), job, conclusions);
    }

    /// Judged by the box around the written elements, if they fill it.
    fn cause(&self, job: &Job) -> Cause {
        let size = job.allocations[self.id].size;
        let mut low = PerAxis::splat(u64::MAX);
        let mut end = PerAxis::ZERO;
        let mut written = 0;
        for (number, row) in self.is_written.chunks(size.x as usize).enumerate() {
            let Some(first) = row.iter().position(|&is_written| is_written) else { continue };
            let last = row.iter().rposition(|&is_written| is_written).unwrap_or(first);
            let start = unflatten(number as u64 * size.x, size);
            low = low.zip(start.with(Axis::X, first as u64), u64::min);
            end = end.zip(start.with(Axis::X, last as u64), |end, last| end.max(last + 1));
            written += row.iter().filter(|&&is_written| is_written).count() as u128;
        }
        let launched = job.launch.extent();
        let is_filled = written > 0 && written == end.zip(low, |end, low| end - low).product();
        let is_short =
            |axis: Axis| end[axis] < size[axis] && end[axis].is_multiple_of(launched[axis].max(1));
        if written == launched.total()
            || (is_filled && low == PerAxis::ZERO && Axis::ALL.into_iter().any(is_short))
        {
            return if is_filled || launched.is_empty() || launched.rank() > size.rank() {
                Cause::LaunchTooSmall
            } else {
                Cause::Skipped
            };
        }
        let is_centred = Axis::ALL.into_iter().all(|axis| low[axis] == size[axis] - end[axis]);
        if is_filled && is_centred { Cause::Border } else { Cause::Skipped }
    }
}

impl Check for Coverage {
    fn bytes(&self) -> u64 {
        self.0.iter().flatten().map(|output| output.elements).sum()
    }

    fn conclude(self: Box<Self>, job: &Job, conclusions: &mut Conclusions) {
        for output in self.0.into_iter().flatten() {
            output.conclude(job, conclusions);
        }
    }
}
