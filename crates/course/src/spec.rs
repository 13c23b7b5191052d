//! What each exercise's kernel is given, and what it has to do.

use threadgrid_kernel::request::{Contents, Input, Request};
use threadgrid_model::Api;

use crate::answers::{self, Answer};
use crate::data::{Data, DataKind, Size};
use crate::exercise::Exercise;
use crate::verdict::Rule;

#[derive(Clone, Copy)]
pub struct Spec {
    pub group: Size,
    /// The names of a size's numbers. They are also the size of every input.
    pub values: [&'static str; 2],
    /// These two are expressions in the values.
    pub(crate) dispatch: &'static str,
    pub(crate) output_size: &'static str,
    pub(crate) inputs: &'static [&'static str],
    pub output: &'static str,
    pub(crate) kind: DataKind,
    /// Whether the output starts at zero, for the threads to add to.
    pub(crate) accumulates: bool,
    pub(crate) answer: Answer,
    pub shown: Size,
    /// Ascending.
    pub others: &'static [Size],
    /// The most elements of the inputs that one thread may read, and of the output that it may write.
    pub(crate) share: fn(Size) -> [u64; 2],
    pub rules: &'static [Rule],
}

const LINE: Spec = Spec {
    group: [8, 1],
    values: ["count", ""],
    dispatch: "(count + 7) / 8",
    output_size: "count",
    inputs: &["numbers"],
    output: "result",
    kind: DataKind::Numbers,
    accumulates: false,
    answer: answers::doubled,
    shown: [27, 1],
    others: &[[1, 1], [2, 1], [7, 1], [8, 1], [9, 1], [33, 1], [101, 1]],
    share: |_| [3, 1],
    rules: &[],
};

const GROUPS_OF_32: Spec = Spec {
    group: [32, 1],
    dispatch: "(count + 31) / 32",
    shown: [80, 1],
    others: &[[1, 1], [2, 1], [31, 1], [32, 1], [33, 1], [97, 1], [251, 1]],
    share: |_| [8, 1],
    rules: &[Rule::FewAccesses],
    ..LINE
};

const GROUPS_OF_64: Spec = Spec {
    group: [64, 1],
    dispatch: "(count + 63) / 64",
    shown: [150, 1],
    others: &[[1, 1], [2, 1], [63, 1], [64, 1], [65, 1], [127, 1], [331, 1]],
    ..LINE
};

const IMAGE: Spec = Spec {
    group: [8, 8],
    values: ["width", "height"],
    dispatch: "(width + 7) / 8, (height + 7) / 8",
    output_size: "width, height",
    inputs: &["source"],
    kind: DataKind::Picture,
    shown: [30, 20],
    others: &[[1, 1], [2, 3], [7, 5], [8, 8], [9, 17], [23, 9], [37, 19]],
    share: |_| [4, 1],
    ..LINE
};

const TRANSPOSE: Spec = Spec {
    group: [32, 8],
    dispatch: "(width + 31) / 32, (height + 31) / 32",
    output_size: "height, width",
    answer: answers::transposed,
    shown: [64, 32],
    others: &[[1, 1], [2, 3], [7, 9], [31, 33], [32, 32], [67, 17], [37, 71]],
    share: |_| [8, 8],
    rules: &[Rule::FullSectors],
    ..IMAGE
};

impl Exercise {
    pub fn spec(self) -> Spec {
        match self {
            Self::FirstKernel => Spec {
                shown: [32, 1],
                others: &[[8, 1], [16, 1], [24, 1], [56, 1], [104, 1]],
                ..LINE
            },
            Self::Guard => LINE,
            Self::Rows => Spec { answer: answers::mirrored, ..IMAGE },
            Self::Downsample => Spec {
                dispatch: "((width + 1) / 2 + 7) / 8, ((height + 1) / 2 + 7) / 8",
                output_size: "(width + 1) / 2, (height + 1) / 2",
                answer: answers::halved,
                shown: [29, 19],
                ..IMAGE
            },
            Self::Neighbours => Spec { answer: answers::with_neighbours, ..LINE },
            Self::StrideLoop => Spec {
                group: [16, 1],
                dispatch: "2",
                shown: [100, 1],
                others: &[[1, 1], [15, 1], [31, 1], [32, 1], [33, 1], [257, 1], [1009, 1]],
                share: |[count, _]| [count.div_ceil(32) + 1; 2],
                ..LINE
            },
            Self::Barrier => Spec {
                answer: answers::reversed,
                shown: [100, 1],
                rules: &[Rule::OwnElement],
                ..GROUPS_OF_64
            },
            Self::Halo => Spec {
                answer: answers::blurred,
                shown: [32, 24],
                share: |_| [10, 1],
                rules: &[Rule::TileReads],
                ..IMAGE
            },
            Self::Reduce => Spec {
                output: "sums",
                output_size: "(count + 31) / 32",
                answer: answers::group_sums,
                ..GROUPS_OF_32
            },
            Self::Scan => Spec { answer: answers::running_totals, ..GROUPS_OF_32 },
            Self::Histogram => Spec {
                output: "bins",
                output_size: "16",
                accumulates: true,
                answer: answers::counted,
                share: |_| [16, 16],
                ..GROUPS_OF_64
            },
            Self::Matmul => Spec {
                values: ["n", "n"],
                dispatch: "(n + 7) / 8, (n + 7) / 8",
                output_size: "n, n",
                inputs: &["a", "b"],
                kind: DataKind::Numbers,
                answer: answers::product,
                shown: [16, 16],
                others: &[[1, 1], [2, 2], [7, 7], [8, 8], [9, 9], [17, 17], [29, 29]],
                share: |[n, _]| [4 * n.div_ceil(8), 1],
                rules: &[Rule::FewerBufferReads],
                ..IMAGE
            },
            Self::Waves => Spec {
                output: "total",
                output_size: "1",
                accumulates: true,
                answer: answers::total,
                rules: &[Rule::OnePerWave],
                ..GROUPS_OF_64
            },
            Self::Coalesce => Spec {
                group: [16, 16],
                dispatch: "(width + 15) / 16, (height + 15) / 16",
                answer: answers::brightened,
                shown: [64, 48],
                others: &[[1, 1], [2, 3], [15, 7], [16, 16], [17, 33], [47, 17], [37, 53]],
                rules: &[Rule::FullSectors],
                ..IMAGE
            },
            Self::Transpose => TRANSPOSE,
            Self::Banks => Spec { rules: &[Rule::FullSectors, Rule::NoConflicts], ..TRANSPOSE },
        }
    }
}

impl Spec {
    pub fn is_about_cost(&self) -> bool {
        self.rules.contains(&Rule::FullSectors)
    }

    /// Each name with its number, once.
    pub fn named(&self, size: Size) -> Vec<(&'static str, u64)> {
        let mut named: Vec<_> = self.values.into_iter().zip(size).collect();
        named.retain(|(name, _)| !name.is_empty());
        named.dedup();
        named
    }

    /// The size on show always has the same data, which the text may speak of.
    pub(crate) fn data(&self, size: Size, seed: u64) -> Data {
        Data::new(self.kind, self.inputs.len(), size, (size != self.shown).then_some(seed))
    }

    pub fn request(&self, api: Api, code: &str, size: Size, seed: u64) -> Request {
        self.request_with(api, code, &self.data(size, seed))
    }

    pub(crate) fn request_with(&self, api: Api, code: &str, data: &Data) -> Request {
        let mut request = Request::new(api, code);
        // Or `#define count 27` would be right at every size.
        request.keeps_constants = true;
        request.set(&Input::GroupSize, format!("{}, {}", self.group[0], self.group[1]));
        request.set(&Input::Dispatch, self.dispatch.to_owned());
        for (name, number) in self.named([data.width as u64, data.height as u64]) {
            request.set(&Input::Value(name.to_owned()), number.to_string());
        }
        let input_size = self.values.join(", ").trim_suffix(", ").to_owned();
        for (&name, numbers) in self.inputs.iter().zip(&data.inputs) {
            request.set(&Input::Size(name.to_owned()), input_size.clone());
            request.data.insert(name.to_owned(), numbers.clone());
        }
        request.set(&Input::Size(self.output.to_owned()), self.output_size.to_owned());
        if self.accumulates {
            request.contents.insert(self.output.to_owned(), Contents::Zeros);
        }
        request
    }
}
