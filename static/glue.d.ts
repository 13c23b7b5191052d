/** Defined by the script that wasm-bindgen writes. */
declare function wasm_bindgen(options: { module_or_path: Response }): Promise<unknown>;

/** The runner's glue, which only the worker has. */
declare namespace wasm_bindgen {
  function initSync(options: { module: WebAssembly.Module }): unknown;
  function answer(request: Uint8Array): void;
}
