//! The built-in kernels. Each is a folder of kernels/, with a text for every API and its inputs.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::inputs::RunInputs;
use crate::model::Api;

/// The names are those of the link's `example`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum KernelExample {
    #[default]
    Halo,
    BlackStrip,
    MissingGuard,
    Reduction,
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

/// Shorter lines, such as a lone brace, are in every kernel.
const SHORTEST_TELLING_LINE: usize = 8;
/// In bytes. Comparing a longer text on every key would slow typing down.
const LONGEST_EDITED_EXAMPLE: usize = 32 << 10;

impl KernelExample {
    fn files(self) -> Files {
        match self {
            Self::Halo => files!("halo"),
            Self::BlackStrip => files!("black-strip"),
            Self::MissingGuard => files!("missing-guard"),
            Self::Reduction => files!("reduction"),
        }
    }

    pub fn code(self, api: Api) -> &'static str {
        self.files().code[api as usize]
    }

    pub fn inputs(self) -> RunInputs {
        let mut inputs = RunInputs::default();
        for (key, value) in self.files().inputs.lines().filter_map(|line| line.split_once('=')) {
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
            let mut missing: Vec<&str> = telling_lines(original).collect();
            let total = missing.len();
            for line in telling_lines(code) {
                missing.retain(|wanted| *wanted != line);
            }
            missing.len() * 2 < total
        })
    }
}

fn telling_lines(code: &str) -> impl Iterator<Item = &str> {
    code.lines().map(str::trim_ascii).filter(|line| line.len() >= SHORTEST_TELLING_LINE)
}
