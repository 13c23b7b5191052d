//! What has to happen in a browser before wgpu may ask for a device.

use std::cell::{Cell, RefCell};

use gloo::utils::window;
use js_sys::{Array, Function, Object, Proxy, Reflect};
use wasm_bindgen::prelude::*;

use super::property;
use crate::gpu::{Adapter, GpuError};

thread_local! {
    static IS_WRAPPED: Cell<bool> = const { Cell::new(false) };
    /// The vendor and architecture of the adapter last used, which wgpu does not pass on.
    static MAKER: RefCell<String> = const { RefCell::new(String::new()) };
}

pub fn prepare() -> Result<(), GpuError> {
    if !window().is_secure_context() {
        return Err(GpuError::InsecurePage);
    }
    if !property(&window().navigator(), "gpu").is_object() {
        return Err(GpuError::NoWebGpu);
    }
    if !IS_WRAPPED.replace(true) {
        // Without the wrapper the request may still succeed, and reports it if not.
        let _ = wrap_request_device();
    }
    Ok(())
}

/// Browsers often leave the adapter's description empty.
pub fn name(adapter: &mut Adapter) {
    if adapter.name.is_empty() {
        adapter.name = MAKER.with_borrow(Clone::clone);
    }
}

/// wgpu names every limit that it knows, and a browser rejects a name that it does not know.
/// Only the compute limits have to be raised, so the request is cut down to those.
fn wrap_request_device() -> Result<bool, JsValue> {
    let forward =
        |original: Function, adapter: JsValue, arguments: Array| -> Result<JsValue, JsValue> {
            let limits: Object = property(&arguments.get(0), "requiredLimits").unchecked_into();
            if limits.is_object() {
                for name in Object::keys(&limits).iter() {
                    if !name.as_string().is_some_and(|name| name.starts_with("maxCompute")) {
                        Reflect::delete_property(&limits, &name)?;
                    }
                }
            }
            let part = |name: &str| {
                property(&property(&adapter, "info"), name).as_string().unwrap_or_default()
            };
            MAKER.set(format!("{} {}", part("vendor"), part("architecture")).trim().to_owned());
            Reflect::apply(&original, &adapter, &arguments)
        };
    let trap: Closure<dyn Fn(Function, JsValue, Array) -> Result<JsValue, JsValue>> =
        Closure::new(forward);
    let prototype = property(&property(&window(), "GPUAdapter"), "prototype");
    let handler = Object::new();
    Reflect::set(&handler, &"apply".into(), &trap.into_js_value())?;
    let original: Function = property(&prototype, "requestDevice").dyn_into()?;
    Reflect::set(&prototype, &"requestDevice".into(), &Proxy::new(&original, &handler))
}
