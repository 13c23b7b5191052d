//! How a long job shares the thread with the page.

use std::future::{Future, ready};
use std::pin::Pin;

/// A long job awaits `checkpoint` after each bounded piece of work. Dropping its future cancels it.
pub trait Yielder {
    fn checkpoint(&self, done: u64, total: u64) -> Pin<Box<dyn Future<Output = ()> + '_>>;
}

/// Runs a job straight through, where there is no page to keep alive.
pub struct NoYield;

impl Yielder for NoYield {
    fn checkpoint(&self, _done: u64, _total: u64) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        Box::pin(ready(()))
    }
}
