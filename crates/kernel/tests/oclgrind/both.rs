//! Runs one OpenCL kernel in Oclgrind, and in the runner. It takes two buffers of words:
//! `kernel void k(global const uint* in, global uint* out)`.

use std::path::Path;
use std::process::Command;

use threadgrid_kernel::final_contents;
use threadgrid_kernel::report::{RunOutcome, Unjudged};
use threadgrid_kernel::request::{Contents, Input, Request};
use threadgrid_model::Api;
use threadgrid_model::format::joined;

pub struct Program {
    pub code: String,
    pub group_size: [usize; 2],
    pub groups: [usize; 2],
    pub input: Vec<u32>,
    pub output_words: usize,
}

pub struct Simulation {
    pub output: Vec<u32>,
    pub messages: String,
}

impl Program {
    /// `name` keeps apart the files of tests that run at the same time.
    pub fn in_oclgrind(&self, name: &str, options: &[&str]) -> Simulation {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("oclgrind").join(name);
        let [width, height] = self.group_size;
        let [columns, rows] = self.groups;
        let launch = [
            "kernel.cl k".to_owned(),
            format!("{} {} 1", width * columns, height * rows),
            format!("{width} {height} 1"),
            format!("<size={}> {}", self.input.len() * 4, joined(&self.input, " ")),
            format!("<size={} fill=0 dump>\n", self.output_words * 4),
        ];
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("kernel.cl"), &self.code).unwrap();
        std::fs::write(folder.join("launch.sim"), launch.join("\n")).unwrap();

        let finished = Command::new("oclgrind-kernel")
            .args(options)
            // The optimiser would remove the very accesses that are to be found.
            .args(["--build-options", "-cl-opt-disable -cl-std=CL1.2", "launch.sim"])
            .current_dir(folder)
            .output()
            .expect("oclgrind-kernel is installed");
        let printed = String::from_utf8(finished.stderr).unwrap();
        // The compiler counts its warnings, as in "2 warnings generated."
        let messages: String =
            printed.split_inclusive('\n').filter(|line| !line.ends_with("generated.\n")).collect();
        let dump = String::from_utf8(finished.stdout).unwrap();
        let words = dump.lines().filter_map(|line| line.split_once("] = "));
        let output: Vec<u32> = words.map(|(_, word)| word.parse().unwrap()).collect();
        assert_eq!(output.len(), self.output_words, "{messages}\n{}", self.code);
        Simulation { output, messages }
    }

    pub fn request(&self) -> Request {
        let mut request = Request::new(Api::OpenCl, &self.code);
        request.set(&Input::GroupSize, joined(&self.group_size, ", "));
        request.set(&Input::Dispatch, joined(&self.groups, ", "));
        request.set(&Input::Size("in".into()), self.input.len().to_string());
        request.set(&Input::Value("in".into()), joined(&self.input, ", "));
        request.set(&Input::Size("out".into()), self.output_words.to_string());
        request.contents.insert("out".into(), Contents::Zeros);
        request
    }

    pub fn in_the_runner(&self) -> Result<Vec<u32>, String> {
        let contents = final_contents(&self.request()).map_err(|outcome| format!("{outcome:?}"))?;
        let output = contents.get("out").ok_or("it wrote nothing")?;
        Ok(output.iter().map(|&word| word as u32).collect())
    }

    /// The usual reason for a wrong value: a function without a row gives sample data.
    pub fn undefined_functions(&self) -> Vec<Unjudged> {
        match threadgrid_kernel::run(&self.request(), &mut |_| {}).outcome {
            RunOutcome::Ran { mut unjudged, .. } => {
                unjudged.retain(|entry| matches!(entry, Unjudged::UndefinedFunction { .. }));
                unjudged
            }
            _ => Vec::new(),
        }
    }
}

/// The heading and the body of each part of a file, where a part starts with `=== heading`.
pub fn sections(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("\n=== ").skip(1).map(|section| section.split_once('\n').unwrap())
}
