//! What has to happen in a browser before wgpu may ask for a device.

use std::cell::{Cell, RefCell};

use gloo::utils::window;
use js_sys::{Array, Function, Object, Promise, Proxy, Reflect};
use wasm_bindgen::prelude::*;

use super::property;
use crate::gpu::{Adapter, GpuError};

thread_local! {
    static IS_WRAPPED: Cell<bool> = const { Cell::new(false) };
    static LAST_ADAPTER: RefCell<Adapter> = RefCell::default();
}

type Wrapper = fn(Function, JsValue, Array) -> JsValue;

pub fn prepare() -> Result<(), GpuError> {
    if !window().is_secure_context() {
        return Err(GpuError::InsecurePage);
    }
    let gpu = property(&window().navigator(), "gpu");
    if !gpu.is_object() {
        return Err(GpuError::NoWebGpu);
    }
    if !IS_WRAPPED.replace(true) {
        // Without the wrappers a request may still succeed, and reports it if not.
        let _ = wrap(&gpu, "requestAdapter", call_as_promise);
        let _ = wrap(
            &property(&property(&window(), "GPUAdapter"), "prototype"),
            "requestDevice",
            request_device,
        );
    }
    Ok(())
}

/// The adapter that was last asked for a device.
pub fn last_adapter() -> Adapter {
    LAST_ADAPTER.with_borrow(Clone::clone)
}

fn wrap(owner: &JsValue, method: &str, wrapper: Wrapper) -> Result<bool, JsValue> {
    let trap: Closure<dyn Fn(Function, JsValue, Array) -> JsValue> = Closure::new(wrapper);
    let handler = Object::new();
    Reflect::set(&handler, &"apply".into(), &trap.into_js_value())?;
    let original: Function = property(owner, method).dyn_into()?;
    Reflect::set(owner, &method.into(), &Proxy::new(&original, &handler))
}

/// wgpu copes with a rejected promise. An exception would cut through it and strand the job.
fn call_as_promise(original: Function, owner: JsValue, arguments: Array) -> JsValue {
    Reflect::apply(&original, &owner, &arguments)
        .unwrap_or_else(|error| Promise::reject(&error).into())
}

/// wgpu names every limit that it knows, and a browser rejects a name that it does not know.
/// Only the compute limits have to be raised, so the request is cut down to those.
fn request_device(original: Function, adapter: JsValue, arguments: Array) -> JsValue {
    let limits: Object = property(&arguments.get(0), "requiredLimits").unchecked_into();
    if limits.is_object() {
        for name in Object::keys(&limits).iter() {
            if !name.as_string().is_some_and(|name| name.starts_with("maxCompute")) {
                let _ = Reflect::delete_property(&limits, &name);
            }
        }
    }
    LAST_ADAPTER.set(describe(&adapter));
    call_as_promise(original, adapter, arguments)
}

/// Browsers often leave the description empty, and older ones have no `info` at all.
fn describe(adapter: &JsValue) -> Adapter {
    let info = property(adapter, "info");
    let text = |name: &str| property(&info, name).as_string().unwrap_or_default();
    let mut name = text("description");
    if name.is_empty() {
        name = format!("{} {}", text("vendor"), text("architecture")).trim().to_owned();
    }
    let is_software =
        [&info, adapter].iter().any(|owner| property(owner, "isFallbackAdapter").is_truthy());
    Adapter { name, is_software }
}
