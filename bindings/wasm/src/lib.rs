//! Turns a worker's message into a request. `web/engine/worker.js` is the other side.

use std::sync::LazyLock;

use huarong::search::Limits;
use huarong::{Cache, Engine, Solver};
use wasm_bindgen::prelude::wasm_bindgen;

/// What a phone's browser will give one worker.
const MAX_MEGABYTES: u64 = 400;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(event: &str);
}

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    // A panic must throw, since the worker takes a bare trap for a failed allocation.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    Engine::new(Solver::new().cache(Cache::in_memory()).limits(Limits::new().max_memory_mb(MAX_MEGABYTES)))
});

/// Answers a request in JSON with its last event, posting the events before it.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    ENGINE.answer_json(request, |event| post_message(&event))
}
