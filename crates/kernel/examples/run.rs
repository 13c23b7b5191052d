//! Runs kernels without a browser. Each line of the input is a `Request` as JSON, and each line of
//! the output is what came of it. With `--contents`, that includes what the kernel wrote.
//!
//!     cargo run -p threadgrid-kernel --profile runner --example run < requests.jsonl

use std::error::Error;
use std::time::Instant;

use serde_json::json;
use threadgrid_kernel::request::Request;
use threadgrid_kernel::{final_contents, repairs, run};

fn main() -> Result<(), Box<dyn Error>> {
    let wants_contents = std::env::args().any(|argument| argument == "--contents");
    for line in std::io::stdin().lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let start = Instant::now();
        let report = run(&request, &mut |_| {});
        let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
        let state: &str = report.outcome.state().into();
        let mut answer = json!({ "state": state, "milliseconds": milliseconds, "report": report });
        if wants_contents {
            answer["contents"] = json!(final_contents(&request).ok());
        } else {
            answer["repairs"] = json!(repairs(&request, &report));
        }
        println!("{answer}");
    }
    Ok(())
}
