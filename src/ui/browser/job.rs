//! Runs a long job between frames: yielding, progress, cancelling and stale results.

use std::cell::{Cell, RefCell};
use std::future::Future;
use std::pin::Pin;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{AbortHandle, LocalBoxFuture, abortable};

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;
use yew::prelude::*;

use super::now;
use crate::model::Yielder;

const SLICE_MS: f64 = 8.0;
const PROGRESS_MS: f64 = 120.0;

pub enum Job<T> {
    Idle,
    /// With the percentage done.
    Running(u64),
    Done(Rc<T>),
}

impl<T> Job<T> {
    pub fn done(&self) -> Option<&Rc<T>> {
        if let Self::Done(result) = self { Some(result) } else { None }
    }
}

pub struct FrameYielder {
    slice_began: Cell<f64>,
    reported: Cell<f64>,
    percent: Cell<u64>,
    redraw: UseForceUpdateHandle,
}

/// A message comes back at once, where a timer would be held for 4 ms or, in a hidden tab, 1 s.
async fn next_task() {
    let Ok(channel) = MessageChannel::new() else { return };
    let delivered =
        js_sys::Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        let _ = JsFuture::from(delivered).await;
    }
    channel.port1().close();
}

impl Yielder for FrameYielder {
    fn checkpoint(&self, done: u64, total: u64) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        Box::pin(async move {
            let time = now();
            if time - self.slice_began.get() < SLICE_MS {
                return;
            }
            if time - self.reported.get() >= PROGRESS_MS {
                self.reported.set(time);
                self.percent.set(done * 100 / total.max(1));
                self.redraw.force_update();
            }
            next_task().await;
            self.slice_began.set(now());
        })
    }
}

/// Stops its job when dropped.
struct Run<T> {
    yielder: Rc<FrameYielder>,
    result: Rc<RefCell<Option<Rc<T>>>>,
    abort: AbortHandle,
}

impl<T> Drop for Run<T> {
    fn drop(&mut self) {
        self.abort.abort();
    }
}

fn spawn(job: LocalBoxFuture<'static, ()>) -> AbortHandle {
    let (job, abort) = abortable(job);
    wasm_bindgen_futures::spawn_local(job.map(drop));
    abort
}

/// Runs `work` for `key`, and anew whenever that changes. A result is only ever seen beside the
/// key that it was made for, and `None` cancels.
#[hook]
pub fn use_job<K, T>(
    key: Option<K>,
    work: for<'a> fn(K, &'a dyn Yielder) -> LocalBoxFuture<'a, T>,
) -> Job<T>
where
    K: Clone + PartialEq + 'static,
    T: 'static,
{
    let redraw = use_force_update();
    let run = use_memo(key, move |key| {
        let key = key.clone()?;
        let began = Cell::new(now());
        let yielder = Rc::new(FrameYielder {
            slice_began: began.clone(),
            reported: began,
            percent: Cell::new(0),
            redraw,
        });
        let result = Rc::new(RefCell::new(None));
        let own_yielder = yielder.clone();
        let slot = result.clone();
        let abort = spawn(Box::pin(async move {
            slot.replace(Some(Rc::new(work(key, &*own_yielder).await)));
            own_yielder.redraw.force_update();
        }));
        Some(Run { yielder, result, abort })
    });
    match &*run {
        None => Job::Idle,
        Some(run) => {
            run.result.borrow().clone().map_or(Job::Running(run.yielder.percent.get()), Job::Done)
        }
    }
}
