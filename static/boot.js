// Starts the wasm, and speaks for it when it cannot speak for itself.
"use strict";

/* global wasm_bindgen */

/** @param {"failed" | "crashed"} id */
function showStatus(id) {
  const status = document.getElementById(id);
  document.getElementById("app")?.remove();
  status?.removeAttribute("hidden");
  status?.querySelector("button")?.addEventListener("click", () => location.reload());
}

/** @param {unknown} error */
function noticePanic(error) {
  // A Rust panic ends in a wasm trap.
  if (error instanceof WebAssembly.RuntimeError) showStatus("crashed");
}

/** @param {string | undefined} address */
async function start(address) {
  addEventListener("error", (event) => noticePanic(event.error));
  addEventListener("unhandledrejection", (event) => noticePanic(event.reason));
  await wasm_bindgen({ module_or_path: address });
}

start(document.currentScript?.dataset.wasm).catch((error) => {
  showStatus("failed");
  console.error(error);
});
