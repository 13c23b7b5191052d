// The worker's script, which the page joins to the runner's glue. The first message is the compiled
// module, and each later one is a task. A trap reaches the page as the worker's `error` event.

/* global wasm_bindgen */

self.onmessage = ({ data: module }) => {
  wasm_bindgen.initSync({ module });
  self.onmessage = ({ data: task }) => wasm_bindgen.answer(task);
};
self.onmessageerror = () => {
  throw new Error("The runner's module did not reach the worker");
};
