//! The kernels in tests/cases/. Adding one takes no Rust:
//!
//!     === one thread too many
//!     api: cuda
//!     numthreads: 8
//!     dispatch: 1
//!     size.a: 7
//!     state: fault
//!     finding: fault out-of-bounds-write a, 1 times, lines 1, OnePastTheEnd
//!     ---
//!     __global__ void k(int* a) { a[threadIdx.x] = 1; }
//!
//! The inputs have the names that links give them. Every finding has to be listed, and any `repair:`,
//! `because:` or `unjudged:` that is listed has to be there. `result.NAME` is a buffer's contents.
//! `cost.read` and the like are a kernel's totals, and `cost.3.read.a` is one access on line 3.

#![allow(dead_code, reason = "each test file uses a part of this")]

use std::path::Path;

use threadgrid_kernel::request::{Input, Request};
use threadgrid_model::Api;
use threadgrid_model::launch::Unit;

pub struct Case {
    pub name: String,
    pub request: Request,
    pub expected: Vec<(String, String)>,
}

pub fn cases() -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut cases = Vec::new();
    for path in paths {
        let text = format!("\n{}", std::fs::read_to_string(&path).unwrap());
        cases.extend(text.split("\n=== ").skip(1).map(|case| read_case(&path, case)));
    }
    cases
}

fn read_case(path: &Path, text: &str) -> Case {
    let (head, code) = text.split_once("\n---\n").expect(text);
    let mut lines = head.lines();
    let name = format!("{}: {}", path.file_name().unwrap().display(), lines.next().unwrap());
    let mut request = Request::new(Api::Hlsl, code);
    let mut expected = Vec::new();
    for line in lines {
        let (key, value) = line.split_once(": ").expect(line);
        if !set(&mut request, key, value) && key != "source" {
            expected.push((key.to_owned(), value.to_owned()));
        }
    }
    Case { name, request, expected }
}

/// Returns whether `key` names an input.
pub fn set(request: &mut Request, key: &str, value: &str) -> bool {
    match key.split_once('.').unwrap_or((key, "")) {
        ("api", _) => request.api = value.parse().unwrap(),
        ("entry", _) => request.entry = Some(value.into()),
        ("wave", _) => request.wave = value.parse().unwrap(),
        ("numthreads", _) => request.set(&Input::GroupSize, value.into()),
        ("dispatch", _) => request.set(&Input::Dispatch, value.into()),
        ("threads", _) => {
            request.unit = Unit::Threads;
            request.set(&Input::Dispatch, value.into());
        }
        ("value", name) => request.set(&Input::Value(name.into()), value.into()),
        ("size", name) => request.set(&Input::Size(name.into()), value.into()),
        ("contents", name) => drop(request.contents.insert(name.into(), value.parse().unwrap())),
        _ => return false,
    }
    true
}

pub fn request(api: Api, code: &str, inputs: &[(&str, &str)]) -> Request {
    let mut request = Request::new(api, code);
    for (key, value) in inputs {
        assert!(set(&mut request, key, value), "{key}");
    }
    request
}
