//! Compares the IDs that a GPU handed out with the model's.

use super::device::{Kernel, Pipeline, shader_for};
use super::plan::{self, MOST_GROUPS, Window};
use super::{Adapter, GpuError};
use crate::model::{Axis, GlobalId, GroupId, Launch, LocalId, PerAxis, Thread, Yielder, xyz};

/// The `Record` struct of record.wgsl.
const RECORD_WORDS: usize = 11;
/// The count of strays comes before the records.
const HEADER_WORDS: u64 = 1;
const RECORDS_PER_STEP: u64 = 1 << 15;
const MOST_LISTED: usize = 5;
/// A launch up to this size keeps every record, so that the selection can move after the run.
const MOST_KEPT: u128 = 1 << 16;

/// What the shader wrote down for one thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record([u32; RECORD_WORDS]);

impl Record {
    fn expected(thread: &Thread) -> Self {
        let [gx, gy, gz] = thread.group.to_array();
        let [lx, ly, lz] = thread.local.to_array();
        let [x, y, z] = thread.global.to_array();
        Self([1, gx, gy, gz, lx, ly, lz, x, y, z, thread.index].map(|word| word as u32))
    }

    /// The next thread along x, within the same group.
    fn advance(&mut self) {
        self.0[4] += 1;
        self.0[7] += 1;
        self.0[10] += 1;
    }

    /// Written out, because a build for size unrolls no loop and this runs for every thread.
    fn differs(&self, found: &[u32; RECORD_WORDS]) -> bool {
        let at = |word: usize| self.0[word] ^ found[word];
        at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7) | at(8) | at(9) | at(10) != 0
    }

    pub fn hits(&self) -> u32 {
        self.0[0]
    }

    pub fn thread(&self) -> Thread {
        let [_, gx, gy, gz, lx, ly, lz, x, y, z, index] = self.0.map(u64::from);
        Thread {
            group: GroupId(xyz(gx, gy, gz)),
            local: LocalId(xyz(lx, ly, lz)),
            global: GlobalId(xyz(x, y, z)),
            index,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: Thread,
    pub found: Record,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub launch: Launch,
    pub adapter: Adapter,
    pub compared: u64,
    pub differing: u64,
    pub first_differences: Vec<Difference>,
    /// Threads outside the launch, in the run that had the most.
    pub strays: u32,
    kept: Vec<Record>,
}

impl Report {
    pub fn is_match(&self) -> bool {
        self.compared > 0 && self.differing == 0 && self.strays == 0
    }

    pub fn is_sample(&self) -> bool {
        u128::from(self.compared) < self.launch.extent().total()
    }

    /// The IDs that the GPU reported for a thread, if its record was written and kept.
    pub fn reported(&self, global: GlobalId) -> Option<Thread> {
        let wanted = global.to_array().map(|at| at as u32);
        self.kept
            .iter()
            .find(|record| record.0[7..10] == wanted && record.hits() > 0)
            .map(Record::thread)
    }
}

pub fn verification_shader(launch: &Launch) -> String {
    shader_for(include_str!("shaders/record.wgsl"), launch)
}

pub async fn verify(
    launch: Launch,
    selected: GroupId,
    yielder: &dyn Yielder,
) -> Result<Report, GpuError> {
    plan::admit(&launch, MOST_GROUPS)?;
    let windows = plan::windows(&launch, selected);
    let inputs: Vec<Vec<u32>> =
        windows.iter().map(|window| window.uniform(launch.extent().0)).collect();
    let words = |threads: u64| HEADER_WORDS + threads * RECORD_WORDS as u64;
    let kernel = Kernel {
        shader: &verification_shader(&launch),
        features: wgpu::Features::empty(),
        input_words: inputs[0].len() as u64,
        // The first window is a full one.
        output_words: words(windows[0].threads()),
        most_groups: MOST_GROUPS,
    };
    let pipeline = Pipeline::open(&launch, kernel).await?;
    let total: u64 = windows.iter().map(Window::threads).sum();
    let mut report = Report::new(launch, pipeline.adapter.clone());
    for (window, input) in windows.iter().zip(&inputs) {
        let threads = window.threads();
        let readback = pipeline.dispatch(input, words(threads)).await?;
        let mut cursor = Cursor::new(window);
        for first in (0..threads).step_by(RECORDS_PER_STEP as usize) {
            // Mapped ranges start on a multiple of 8 bytes, so each read starts a word early.
            let count = RECORDS_PER_STEP.min(threads - first);
            let read = readback.words(words(first) - HEADER_WORDS, words(count))?;
            if first == 0 {
                report.strays = report.strays.max(read[0]);
            }
            report.compare(read[HEADER_WORDS as usize..].as_chunks().0, &mut cursor, selected);
            yielder.checkpoint(report.compared, total).await;
        }
    }
    Ok(report)
}

/// Walks the threads of a window in the order of their records.
struct Cursor<'a> {
    window: &'a Window,
    runs: PerAxis<usize>,
    at: PerAxis,
}

impl<'a> Cursor<'a> {
    fn new(window: &'a Window) -> Self {
        Self {
            window,
            runs: PerAxis::default(),
            at: PerAxis::from_fn(|axis| window.runs[axis][0].start),
        }
    }

    fn left_in_run(&self) -> u64 {
        self.window.runs.x[self.runs.x].end - self.at.x
    }

    /// Moves along x, no further than the end of the run.
    fn advance(&mut self, mut steps: u64) {
        for axis in Axis::ALL {
            let runs = &self.window.runs[axis];
            self.at[axis] += steps;
            if self.at[axis] < runs[self.runs[axis]].end {
                return;
            }
            self.runs[axis] = (self.runs[axis] + 1) % runs.len();
            self.at[axis] = runs[self.runs[axis]].start;
            if self.runs[axis] > 0 {
                return;
            }
            steps = 1;
        }
    }
}

impl Report {
    fn new(launch: Launch, adapter: Adapter) -> Self {
        Self {
            launch,
            adapter,
            compared: 0,
            differing: 0,
            first_differences: Vec::new(),
            strays: 0,
            kept: Vec::new(),
        }
    }

    /// Asks the model once for each row of a group, since along it the IDs only count up.
    fn compare(
        &mut self,
        mut records: &[[u32; RECORD_WORDS]],
        cursor: &mut Cursor,
        selected: GroupId,
    ) {
        let width = self.launch.size().x;
        let keeps_all = self.launch.extent().total() <= MOST_KEPT;
        while !records.is_empty() {
            let thread =
                self.launch.thread(GlobalId(cursor.at)).expect("windows lie inside the launch");
            let length =
                (width - thread.local.x).min(cursor.left_in_run()).min(records.len() as u64);
            let (row, rest) = records.split_at(length as usize);
            let mut expected = Record::expected(&thread);
            for found in row {
                if expected.differs(found) {
                    self.differing += 1;
                    if self.first_differences.len() < MOST_LISTED {
                        self.first_differences.push(Difference {
                            expected: expected.thread(),
                            found: Record(*found),
                        });
                    }
                }
                expected.advance();
            }
            if keeps_all || thread.group == selected {
                self.kept.extend(row.iter().map(|words| Record(*words)));
            }
            self.compared += length;
            cursor.advance(length);
            records = rest;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAUNCH: Launch = Launch::literal([3, 2, 2], [4, 3, 2]);

    fn window() -> Window {
        Window { runs: xyz(vec![0..4, 6..7, 9..12], vec![0..1, 4..6], vec![0..1, 2..4]) }
    }

    fn honest_records() -> Vec<[u32; RECORD_WORDS]> {
        let [xs, ys, zs] =
            window().runs.to_array().map(|runs| runs.into_iter().flatten().collect::<Vec<_>>());
        let mut records = Vec::new();
        for &z in &zs {
            for &y in &ys {
                records.extend(
                    xs.iter().map(|&x| {
                        Record::expected(&LAUNCH.thread(GlobalId(xyz(x, y, z))).unwrap()).0
                    }),
                );
            }
        }
        records
    }

    fn report_on(records: &[[u32; RECORD_WORDS]]) -> Report {
        let window = window();
        let mut cursor = Cursor::new(&window);
        let mut report = Report::new(LAUNCH, Adapter { name: String::new(), is_software: true });
        records
            .chunks(7)
            .for_each(|chunk| report.compare(chunk, &mut cursor, GroupId(PerAxis::ZERO)));
        report
    }

    #[test]
    fn honest_records_match() {
        let report = report_on(&honest_records());
        assert!(report.is_match() && report.is_sample());
        assert_eq!(report.compared, 72);
    }

    #[test]
    fn a_change_to_any_word_is_found_at_its_thread() {
        for record in 0..72 {
            for word in 0..RECORD_WORDS {
                let mut records = honest_records();
                let thread = Record(records[record]).thread();
                records[record][word] += 1;
                let report = report_on(&records);
                assert_eq!((report.differing, report.first_differences[0].expected), (1, thread));
            }
        }
    }

    #[test]
    fn an_unwritten_record_is_not_thread_zero() {
        let mut records = honest_records();
        records[0] = [0; RECORD_WORDS];
        let report = report_on(&records);
        assert!(!report.is_match());
        assert_eq!(report.reported(GlobalId(PerAxis::ZERO)), None);
    }
}
