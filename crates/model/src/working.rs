//! Each calculation written out with the user's numbers, one step to a line.

use super::format::{grouped, joined, tuple};
use super::launch::Unit;
use super::{Axis, Extent, GroupSize, IdKind, Launch, LocalId, PerAxis, Thread, sizing};

/// A run of numbers and signs, with the ID that it stands for, if any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub text: String,
    pub id: Option<IdKind>,
    pub is_result: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Working {
    pub lines: Vec<Vec<Term>>,
}

impl Working {
    fn line(mut self, start: &str) -> Self {
        self.lines.push(Vec::new());
        self.plain(start)
    }

    fn term(mut self, text: &str, id: Option<IdKind>, is_result: bool) -> Self {
        if let Some(line) = self.lines.last_mut() {
            line.push(Term { text: text.to_owned(), id, is_result });
        }
        self
    }

    fn plain(self, text: &str) -> Self {
        self.term(text, None, false)
    }

    fn id(self, kind: IdKind, values: &[u64]) -> Self {
        self.term(&tuple(values), Some(kind), false)
    }

    fn result(self, kind: Option<IdKind>, text: &str) -> Self {
        self.line("= ").term(text, kind, true)
    }

    pub fn then(mut self, next: Self) -> Self {
        self.lines.extend(next.lines);
        self
    }
}

fn start(text: &str) -> Working {
    Working::default().line("  ").plain(text)
}

/// `axes` is how many axes to write out: 1 for a 1D question, otherwise all 3.
pub fn global_id(launch: &Launch, thread: &Thread, axes: usize) -> Working {
    let first = launch.global_id(thread.group, LocalId(PerAxis::ZERO));
    start("")
        .id(IdKind::Group, &thread.group.leading(axes))
        .plain(&format!(" × {} + ", tuple(&launch.size().leading(axes))))
        .id(IdKind::Local, &thread.local.leading(axes))
        .line(&format!("= {} + ", tuple(&first.leading(axes))))
        .id(IdKind::Local, &thread.local.leading(axes))
        .result(Some(IdKind::Global), &tuple(&thread.global.leading(axes)))
}

pub fn index(launch: &Launch, thread: &Thread) -> Working {
    let PerAxis { x, y, z } = thread.local.0;
    let PerAxis { x: width, y: height, .. } = launch.size_of(thread.group);
    start("")
        .id(IdKind::Local, &[z])
        .plain(&format!(" × {width} × {height} + "))
        .id(IdKind::Local, &[y])
        .plain(&format!(" × {width} + "))
        .id(IdKind::Local, &[x])
        .line(&format!("= {} + {} + {x}", z * width * height, y * width))
        .result(Some(IdKind::Index), &thread.index.to_string())
}

/// How an ID follows from the others. After `typed` was typed, also the way back from it.
pub fn of_id(
    launch: &Launch,
    thread: &Thread,
    kind: IdKind,
    typed: Option<IdKind>,
) -> Option<Working> {
    match (kind, typed) {
        (IdKind::Global, _) => Some(global_id(launch, thread, 3)),
        (IdKind::Index, _) => Some(index(launch, thread)),
        (IdKind::Local, Some(IdKind::Global)) => Some(split(launch, thread, launch.rank())),
        (IdKind::Local, Some(IdKind::Index)) => Some(place(launch, thread)),
        _ => None,
    }
}

/// From a global ID to the group (the quotient) and the place in it (the remainder).
pub fn split(launch: &Launch, thread: &Thread, axes: usize) -> Working {
    Axis::first(axes).fold(Working::default(), |working, axis| {
        working
            .line(&format!("{}: ", axis.name()))
            .id(IdKind::Global, &[thread.global[axis]])
            .plain(&format!(" ÷ {} = ", launch.size()[axis]))
            .id(IdKind::Group, &[thread.group[axis]])
            .plain(REMAINDER)
            .id(IdKind::Local, &[thread.local[axis]])
    })
}

/// Stands between a quotient and its remainder. `text` puts the word for it there.
pub const REMAINDER: &str = " … ";

/// From an index to the place in the group.
pub fn place(launch: &Launch, thread: &Thread) -> Working {
    let PerAxis { x, y, z } = thread.local.0;
    let PerAxis { x: width, y: height, z: depth } = launch.size_of(thread.group);
    let mut working = start("").id(IdKind::Index, &[thread.index]);
    if depth > 1 {
        let in_slice = y * width + x;
        working = working
            .plain(&format!(" ÷ ({width} × {height}) = "))
            .id(IdKind::Local, &[z])
            .plain(REMAINDER)
            .plain(&in_slice.to_string())
            .line(&format!("  {in_slice}"));
    }
    working
        .plain(&format!(" ÷ {width} = "))
        .id(IdKind::Local, &[y])
        .plain(REMAINDER)
        .id(IdKind::Local, &[x])
}

pub fn answer(kind: Option<IdKind>, values: &[u64]) -> Working {
    Working::default().line("→ ").term(&tuple(values), kind, true)
}

pub fn total(factors: PerAxis) -> Working {
    start(&factors.join(" × ")).result(None, &grouped(factors.product()))
}

pub fn total_threads(launch: &Launch) -> Working {
    if launch.unit() == Unit::Threads {
        return total(launch.extent().0);
    }
    let groups = launch.groups();
    let size = launch.size();
    start(&format!("({}) × ({})", groups.join(" × "), size.join(" × ")))
        .line(&format!("= {} × {}", groups.total(), size.total()))
        .result(None, &grouped(launch.extent().total()))
}

/// The largest ID among `count` of them.
pub fn last_id(kind: IdKind, count: &[u64]) -> Working {
    let last: Vec<u64> = count.iter().map(|count| count.saturating_sub(1)).collect();
    start(&format!("{} − {}", tuple(count), tuple(&vec![1; count.len()])))
        .result(Some(kind), &tuple(&last))
}

pub fn extent(launch: &Launch, axes: usize) -> Working {
    if launch.unit() == Unit::Threads {
        return Working::default();
    }
    let [groups, size, extent] = [launch.groups().0, launch.size().axes(), launch.extent().0]
        .map(|values| tuple(&values.leading(axes)));
    start(&format!("{groups} × {size} = {extent}"))
}

pub fn round_up(data: Extent, size: GroupSize, axes: usize) -> Working {
    let groups = sizing::groups_for(data, size).0;
    Axis::first(axes).fold(Working::default(), |working, axis| {
        let elements = data[axis];
        let size = size[axis];
        working
            .line(&format!("{}: {elements} ÷ {size} = {}", axis.name(), elements / size))
            .plain(REMAINDER)
            .plain(&format!("{} → ", elements % size))
            .term(&groups[axis].to_string(), None, true)
    })
}

pub fn spare(launch: &Launch, data: Extent, axes: usize) -> Working {
    let threads = launch.extent();
    let [launched, needed] = [threads.0, data.0].map(|values| joined(&values.leading(axes), " × "));
    extent(launch, axes)
        .line(&format!("  {launched} − {needed}"))
        .result(None, &grouped(threads.total().saturating_sub(data.total())))
}
