//! Turns an index formula and its guard into a small kernel.
//!
//! ```text
//! id.y * width + id.x        uint index = id.y * width + id.x;
//! index < count              if (index < count) { result[index] = 1u; }
//! ```
//!
//! Every conversion is written out, so the kernel means the same in each of the six languages.

mod error;
mod frame;
mod lines;
mod names;
mod print;
mod resolve;
mod tree;

use std::rc::Rc;

pub use error::{Fault, FormulaError, MAX_LENGTH, MAX_NESTING};

use self::tree::Body;
use crate::kernel::WriteQuery;
use crate::kernel::request::Request;
use crate::kernel::writes::WriteFocus;
use crate::model::{Api, Extent, GlobalId, Launch, flatten, unflatten};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    body: Rc<Body>,
    pub launch: Launch,
    pub data: Extent,
}

pub fn compile(
    index: &str,
    guard: &str,
    launch: Launch,
    data: Extent,
) -> Result<Formula, FormulaError> {
    let body = resolve::body(lines::read(index, false)?, lines::read(guard, true)?, launch.rank())?;
    Ok(Formula { body: Rc::new(body), launch, data })
}

impl Formula {
    /// The caller has ruled out a launch that is too large.
    pub fn query(&self, focus: WriteFocus) -> WriteQuery {
        let code = frame::for_check(&self.body, &self.launch, self.data);
        WriteQuery { code, threads: self.launch.extent().total() as u64, data: self.data, focus }
    }

    /// The kernel as a person would write it, with its launch and its sizes.
    pub fn request(&self, api: Api) -> Request {
        frame::for_run(&self.body, api, &self.launch, self.data)
    }

    /// A query numbers the threads row by row, across the whole launch.
    pub fn thread_numbered(&self, number: u64) -> GlobalId {
        GlobalId(unflatten(number, self.launch.extent().0))
    }

    pub fn number_of(&self, thread: GlobalId) -> u64 {
        flatten(thread.0, self.launch.extent().0)
    }

    pub(super) fn zero_divisor(&self, (thread, division): (u64, usize)) -> FormulaError {
        let mut error = self.body.divisions[division].clone();
        if let Fault::DivisionByZero(Some(culprit)) = &mut error.fault {
            *culprit = self.thread_numbered(thread);
        }
        error
    }
}
