//! The worker's wasm. static/worker.js starts it, and hands it each request.

fn main() {}

#[cfg(target_arch = "wasm32")]
mod worker {
    use std::cell::RefCell;

    use threadgrid_runner::{Desk, Order, Reply, decode, encode};
    use wasm_bindgen::prelude::*;

    const PROGRESS_MS: f64 = 100.0;
    const PAGE_BYTES: f64 = 65_536.0;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = postMessage)]
        fn post_message(bytes: Vec<u8>);

        #[wasm_bindgen(js_namespace = Date)]
        fn now() -> f64;
    }

    fn post(reply: &Reply) {
        post_message(encode(reply));
    }

    thread_local! {
        static DESK: RefCell<Desk> = RefCell::default();
    }

    #[wasm_bindgen]
    pub fn answer(message: &[u8]) {
        let order: Order = decode(message).expect("the page sent an order");
        let answer = DESK.with_borrow_mut(|desk| desk.fill(&order, &mut progress_reporter()));
        let memory_bytes = core::arch::wasm32::memory_size::<0>() as f64 * PAGE_BYTES;
        post(&Reply::Done { answer, memory_bytes });
    }

    /// Reading the clock leaves wasm, so it is read only when the percentage has changed.
    fn progress_reporter() -> impl FnMut(f32) {
        let mut last_percent = 0;
        let mut last_posted = now();
        move |fraction| {
            let percent = (fraction * 100.0) as u64;
            if percent == last_percent {
                return;
            }
            last_percent = percent;
            if now() - last_posted >= PROGRESS_MS {
                last_posted = now();
                post(&Reply::Progress(percent));
            }
        }
    }
}
