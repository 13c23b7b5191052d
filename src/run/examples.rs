//! The built-in kernels. Each is a folder of kernels/, with a text for every API and its inputs.
//!
//! A folder holds a right kernel and its classic bug. A line that ends in ` // right` or ` // bug`
//! belongs to that form alone.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::inputs::RunInputs;
use crate::model::Api;

/// The names are those of the link's `example`. Each right kernel is followed by its bug.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum KernelExample {
    Gradient,
    BlackStrip,
    Particles,
    MissingGuard,
    Blur,
    #[default]
    Halo,
    Mip,
    MipEdge,
    Reduction,
    ReductionRace,
    Scan,
    ScanRace,
    Histogram,
    HistogramRace,
    Transpose,
    TransposeRace,
    Matmul,
    MatmulRace,
    Swizzle,
    SwizzleGap,
}

struct Files {
    /// In the order of [`Api`].
    code: [&'static str; 6],
    /// A link's key and its value on each line.
    inputs: &'static str,
}

macro_rules! files {
    ($folder:literal) => {
        Files {
            code: [
                include_str!(concat!("../../kernels/", $folder, "/kernel.hlsl")),
                include_str!(concat!("../../kernels/", $folder, "/kernel.wgsl")),
                include_str!(concat!("../../kernels/", $folder, "/kernel.comp")),
                include_str!(concat!("../../kernels/", $folder, "/kernel.metal")),
                include_str!(concat!("../../kernels/", $folder, "/kernel.cu")),
                include_str!(concat!("../../kernels/", $folder, "/kernel.cl")),
            ],
            inputs: include_str!(concat!("../../kernels/", $folder, "/inputs.txt")),
        }
    };
}

const RIGHT: &str = " // right";
const BUG: &str = " // bug";
/// Shorter lines, such as a lone brace, are in every kernel.
const SHORTEST_TELLING_LINE: usize = 8;
/// In bytes. Comparing a longer text on every key would slow typing down.
const LONGEST_EDITED_EXAMPLE: usize = 32 << 10;

impl KernelExample {
    fn files(self) -> Files {
        match self {
            Self::Gradient | Self::BlackStrip => files!("gradient"),
            Self::Particles | Self::MissingGuard => files!("particles"),
            Self::Blur | Self::Halo => files!("blur"),
            Self::Mip | Self::MipEdge => files!("mip"),
            Self::Reduction | Self::ReductionRace => files!("reduction"),
            Self::Scan | Self::ScanRace => files!("scan"),
            Self::Histogram | Self::HistogramRace => files!("histogram"),
            Self::Transpose | Self::TransposeRace => files!("transpose"),
            Self::Matmul | Self::MatmulRace => files!("matmul"),
            Self::Swizzle | Self::SwizzleGap => files!("swizzle"),
        }
    }

    pub fn has_bug(self) -> bool {
        self as usize % 2 == 1
    }

    /// The lines of its own form, without their markers.
    fn lines(self, text: &'static str) -> impl Iterator<Item = &'static str> {
        let (own, other) = if self.has_bug() { (BUG, RIGHT) } else { (RIGHT, BUG) };
        text.lines()
            .filter(move |line| !line.ends_with(other))
            .map(move |line| line.trim_suffix(own))
    }

    pub fn code(self, api: Api) -> String {
        self.lines(self.files().code[api as usize]).flat_map(|line| [line, "\n"]).collect()
    }

    pub fn inputs(self) -> RunInputs {
        let mut inputs = RunInputs::default();
        for (key, value) in self.lines(self.files().inputs).filter_map(|line| line.split_once('='))
        {
            inputs.read_pair(key.trim(), value.trim());
        }
        inputs
    }

    /// Whether `code` still has most of this example's lines, in any API.
    pub fn is_behind(self, code: &str) -> bool {
        if code.len() > LONGEST_EDITED_EXAMPLE {
            return false;
        }
        self.files().code.iter().any(|original| {
            let mut missing: Vec<&str> = telling_lines(self.lines(original)).collect();
            let total = missing.len();
            for line in telling_lines(code.lines()) {
                missing.retain(|wanted| *wanted != line);
            }
            missing.len() * 2 < total
        })
    }
}

fn telling_lines<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    lines.map(str::trim_ascii).filter(|line| line.len() >= SHORTEST_TELLING_LINE)
}
