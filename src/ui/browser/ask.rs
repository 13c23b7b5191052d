//! One worker for Check and the Paste dialog, which answers one order at a time.

use std::cell::RefCell;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::lock::Mutex;
use threadgrid_runner::{Answer, Order, Reply, RunnerFailure};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::runner::{Runner, RunnerEvent};
use super::worker;
use crate::model::Yielder;

struct Shared {
    runner: RefCell<Runner>,
    /// Goes to whoever has the turn.
    replies: RefCell<Option<UnboundedSender<Result<Reply, RunnerFailure>>>>,
    turn: Mutex<()>,
}

thread_local! {
    static SHARED: Rc<Shared> = Rc::new(Shared {
        // The runner may report while it is still borrowed.
        runner: Runner::new(Callback::from(|event| spawn_local(async { handle(event) }))).into(),
        replies: RefCell::default(),
        turn: Mutex::default(),
    });
}

fn handle(event: RunnerEvent) {
    let shared = SHARED.with(Rc::clone);
    let reply = shared.runner.borrow_mut().handle(event);
    if let (Some(reply), Some(replies)) = (reply, &*shared.replies.borrow()) {
        let _ = replies.unbounded_send(reply);
    }
}

/// Dropping the future gives up its turn, and the next order overtakes this one.
pub async fn ask(order: Order, yielder: &dyn Yielder) -> Result<Answer, RunnerFailure> {
    let shared = SHARED.with(Rc::clone);
    let _turn = shared.turn.lock().await;
    let (sender, mut replies) = unbounded();
    shared.replies.replace(Some(sender));
    shared.runner.borrow_mut().submit(&order);
    loop {
        match replies.next().await.ok_or(RunnerFailure::Crashed)?? {
            Reply::Progress(percent) => yielder.checkpoint(percent, 100).await,
            Reply::Done { answer, .. } => return Ok(answer),
        }
    }
}

/// Starts the download before the first order needs it.
pub fn prepare() {
    spawn_local(async { drop(worker::load().await) });
}
