// Starts the wasm, and speaks for it when it cannot speak for itself. Trunk writes this script into
// the page's head, so it cannot fail to arrive, and it runs before the policy is in force.
"use strict";

/* global wasm_bindgen */

const isHosted = location.protocol.startsWith("http");
// A sandbox takes away the page's origin, though its address still has one.
const isSandboxed = isHosted && window.origin === "null";
// The site names its wasm above this script. The single file carries it at the very end.
const isSingleFile = !document.querySelector("[data-wasm]");
const documentParsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** In a sandbox, WebKit's 'self' matches nothing. There the host is named, which only a script can do. */
function enforcePolicy() {
  const draft = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=policy]"));
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = isSandboxed ? draft.content.replace(/'self'/g, `'self' ${location.origin}`) : draft.content;
  draft.replaceWith(policy);
}

/** @param {"no-wasm" | "incomplete" | "no-cors" | "on-disk" | "crashed"} id */
async function showStatus(id) {
  await documentParsed;
  const status = document.getElementById(id);
  document.getElementById("app")?.remove();
  status?.removeAttribute("hidden");
  status?.querySelector("button")?.addEventListener("click", () => location.reload());
}

/** Compiles a module that only mentions `externref`, the newest feature that Rust's output uses. */
function canRunWasm() {
  try {
    new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0));
    return true;
  } catch (error) {
    console.error(error);
    return false;
  }
}

/** A Rust panic ends in a wasm trap. @param {unknown} error */
function isPanic(error) {
  return error instanceof WebAssembly.RuntimeError;
}

/** @param {RequestMode} mode */
function hostAnswers(mode) {
  return fetch(location.href, { method: "HEAD", mode }).then(() => true, () => false);
}

/** @param {unknown} error */
async function causeOf(error) {
  if (isPanic(error)) return "crashed";
  if (location.protocol === "file:" && !isSingleFile) return "on-disk";
  // A fetch never says that CORS stopped it, so ask for this very page, with CORS and without.
  if (isSandboxed && !(await hostAnswers("cors")) && (await hostAnswers("no-cors"))) return "no-cors";
  return "incomplete";
}

/**
 * WebKit shares a download among a page's embeds only if it was preloaded, and reuses a preload
 * only for a fetch without CORS. A sandboxed frame needs CORS, so there a preload would be wasted.
 * @param {string} address
 */
function download(address) {
  if (isSandboxed || isSingleFile) return fetch(address);
  document.head.append(Object.assign(document.createElement("link"), { rel: "preload", as: "fetch", href: address }));
  return fetch(address, { mode: "no-cors", credentials: "include" });
}

async function start() {
  addEventListener("error", (event) => isPanic(event.error) && showStatus("crashed"));
  addEventListener("unhandledrejection", (event) => isPanic(event.reason) && showStatus("crashed"));
  if (isSingleFile) await documentParsed;
  const address = document.querySelector("[data-wasm]")?.getAttribute("data-wasm");
  if (!address) throw new Error("The page ends before its wasm");
  const response = await download(address);
  // By then the glue script has run, if it came.
  await documentParsed;
  await wasm_bindgen({ module_or_path: response });
}

enforcePolicy();
document.documentElement.dataset.booted = "";
if (canRunWasm()) {
  start().catch(async (error) => {
    console.error(error);
    await showStatus(await causeOf(error));
  });
} else {
  showStatus("no-wasm");
}
