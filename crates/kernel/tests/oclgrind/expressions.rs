//! Evaluates each expression of a table on both sides, over awkward inputs.

use crate::both::{Program, sections};

/// Each list of inputs has this many, and a thread takes one pair of them.
const INPUTS: usize = 12;
const THREADS: usize = INPUTS * INPUTS;

const AWKWARD_FLOATS: [f64; INPUTS] =
    [0.0, -0.0, 1.0, -0.3, 2.5, -3.5, 0.75, 1e-6, 100.7, -1e30, f64::INFINITY, f64::NAN];
const ORDINARY_FLOATS: [f64; INPUTS] =
    [0.0, 0.5, 1.0, -0.25, 2.5, -3.5, 0.75, 1.5, 7.125, -1.0, 3.0, -6.875];

#[derive(Clone, Copy)]
struct Type<'a> {
    name: &'a str,
    is_float: bool,
    scalar_bytes: usize,
    length: usize,
}

impl<'a> Type<'a> {
    fn named(name: &'a str) -> Self {
        let scalar = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let scalar_bytes = match scalar.trim_start_matches('u') {
            "char" => 1,
            "short" => 2,
            "int" | "float" => 4,
            "long" | "double" => 8,
            _ => panic!("{name} is no type"),
        };
        let length = name[scalar.len()..].parse().unwrap_or(1);
        Self { name, is_float: matches!(scalar, "float" | "double"), scalar_bytes, length }
    }

    /// A vector of three takes the room of four.
    fn stride(self) -> usize {
        self.length.next_power_of_two()
    }

    fn input_bits(self, which: usize, floats: &[f64; INPUTS]) -> u64 {
        let top = 1 << (self.scalar_bytes * 8 - 1);
        let pattern = 0x9e37_79b9_7f4a_7c15;
        let integers: [u64; INPUTS] =
            [0, 1, 2, 7, 33, 100, !0, !6, top, top - 1, pattern, pattern >> 3];
        match (self.is_float, self.scalar_bytes) {
            (true, 4) => (floats[which] as f32).to_bits().into(),
            (true, _) => floats[which].to_bits(),
            (false, _) => integers[which],
        }
    }

    /// The bits of each component of one element.
    fn element(self, words: &[u32], index: usize) -> Vec<u64> {
        let bytes: &[u8] = bytemuck::cast_slice(words);
        let scalars = bytes[index * self.stride() * self.scalar_bytes..].chunks(self.scalar_bytes);
        let bits = |bytes: &[u8]| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        scalars.take(self.length).map(bits).collect()
    }

    fn float(self, bits: u64) -> f64 {
        if self.scalar_bytes == 4 {
            f32::from_bits(bits as u32).into()
        } else {
            f64::from_bits(bits)
        }
    }

    fn show(self, element: &[u64]) -> String {
        let show = |&bits: &u64| match self.is_float {
            true => format!("{:?}", self.float(bits)),
            false => format!("{bits:#x}"),
        };
        element.iter().map(show).collect::<Vec<_>>().join(" ")
    }
}

#[derive(Clone, Copy)]
enum Tolerance {
    Exact,
    /// Units in the last place.
    Ulps(u64),
    /// For functions whose accuracy OpenCL leaves open. They get ordinary inputs.
    Roughly,
}

struct Table<'a> {
    input: Type<'a>,
    result: Type<'a>,
    tolerance: Tolerance,
    has_ordinary_inputs: bool,
}

impl Table<'_> {
    /// `a`, `b` and `c` for each thread in turn.
    fn input_words(&self) -> Vec<u32> {
        let floats = if self.has_ordinary_inputs { &ORDINARY_FLOATS } else { &AWKWARD_FLOATS };
        let mut bytes: Vec<u8> = Vec::new();
        for thread in 0..THREADS {
            for first in [thread, thread / INPUTS, thread * 7 + thread / INPUTS] {
                for component in 0..self.input.stride() {
                    let bits = self.input.input_bits((first + component * 5) % INPUTS, floats);
                    bytes.extend(&bits.to_le_bytes()[..self.input.scalar_bytes]);
                }
            }
        }
        bytemuck::pod_collect_to_vec(&bytes)
    }

    fn program(&self, expressions: &[&str]) -> Program {
        let mut lines = vec![
            format!("typedef {} T;\ntypedef {} R;", self.input.name, self.result.name),
            "kernel void k(global const uint* in, global uint* out) {".into(),
            "size_t i = get_global_id(0);".into(),
            "global const T* abc = (global const T*)in + 3 * i;".into(),
        ];
        for (row, expression) in expressions.iter().enumerate() {
            lines.push("{ T a = abc[0], b = abc[1], c = abc[2]; int n = 0;".into());
            lines.push(format!("((global R*)out)[{} + i] = ({expression}); }}", row * THREADS));
        }
        lines.push("}".into());
        let element_bytes = self.result.stride() * self.result.scalar_bytes;
        Program {
            code: lines.join("\n"),
            group_size: [INPUTS, 1],
            groups: [INPUTS, 1],
            input: self.input_words(),
            output_words: expressions.len() * THREADS * element_bytes / 4,
        }
    }

    fn agree(&self, expected_bits: u64, got_bits: u64) -> bool {
        if expected_bits == got_bits || !self.result.is_float {
            return expected_bits == got_bits;
        }
        let expected = self.result.float(expected_bits);
        let got = self.result.float(got_bits);
        if !expected.is_finite() || !got.is_finite() {
            return expected.is_nan() && got.is_nan();
        }
        match self.tolerance {
            Tolerance::Exact => false,
            Tolerance::Ulps(most) => expected == got || expected_bits.abs_diff(got_bits) <= most,
            Tolerance::Roughly => (expected - got).abs() <= 1e-5 * expected.abs().max(1.0),
        }
    }

    /// The runner gets one expression at a time, so that one it cannot read hides no others.
    fn compare(&self, expression: &str, expected: &[u32]) -> Result<(), String> {
        let program = self.program(&[expression]);
        let got = program.in_the_runner()?;
        for thread in 0..THREADS {
            let expected = self.result.element(expected, thread);
            let got = self.result.element(&got, thread);
            if expected.iter().zip(&got).all(|(&expected, &got)| self.agree(expected, got)) {
                continue;
            }
            let inputs =
                [0, 1, 2].map(|which| self.input.element(&program.input, thread * 3 + which));
            return Err(format!(
                "for {:?} expected {}, got {} {:?}",
                inputs.map(|element| self.input.show(&element)),
                self.result.show(&expected),
                self.result.show(&got),
                program.undefined_functions(),
            ));
        }
        Ok(())
    }
}

/// One table for each input type of a heading such as `int uint -> long`, or `float -> T, 4 ulps`.
fn tables(heading: &str) -> impl Iterator<Item = Table<'_>> {
    let (types, remark) = heading.split_once(", ").unwrap_or((heading, ""));
    let (inputs, result) = types.split_once(" -> ").unwrap();
    let tolerance = match remark {
        "" | "ordinary" => Tolerance::Exact,
        "roughly" => Tolerance::Roughly,
        _ => Tolerance::Ulps(remark.strip_suffix(" ulps").unwrap().parse().unwrap()),
    };
    inputs.split(' ').map(move |input| Table {
        input: Type::named(input),
        result: Type::named(if result == "T" { input } else { result }),
        tolerance,
        has_ordinary_inputs: matches!(remark, "ordinary" | "roughly"),
    })
}

pub fn assert_all_agree(name: &str, text: &str) {
    let mut failures = Vec::new();
    let mut compared = 0;
    for (heading, body) in sections(text) {
        let expressions: Vec<&str> =
            body.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        for table in tables(heading) {
            let simulation = table.program(&expressions).in_oclgrind(name, &[]);
            assert_eq!(simulation.messages, "", "{heading}");
            let rows = simulation.output.chunks(simulation.output.len() / expressions.len());
            for (expression, expected) in expressions.iter().zip(rows) {
                compared += 1;
                if let Err(difference) = table.compare(expression, expected) {
                    failures.push(format!("{}: {expression}: {difference}", table.input.name));
                }
            }
        }
    }
    println!("compared {compared} expressions");
    assert!(compared > 0);
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
}
