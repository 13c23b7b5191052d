/** Defined by the script that wasm-bindgen writes. */
declare function wasm_bindgen(options: { module_or_path: Response }): Promise<unknown>;
