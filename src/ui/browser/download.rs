//! The page's own files that are fetched on demand.

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{RequestCache, RequestInit, Response};

use super::focus;

/// What an attribute of index.html's `#runner` names.
pub fn address(attribute: &str) -> Option<String> {
    focus::find("template#runner")?.get_attribute(attribute)
}

pub async fn fetch(address: &str, skips_cache: bool) -> Result<Response, JsValue> {
    let options = RequestInit::new();
    options.set_cache(if skips_cache { RequestCache::Reload } else { RequestCache::Default });
    let request = window().fetch_with_str_and_init(address, &options);
    let response: Response = JsFuture::from(request).await?.unchecked_into();
    if response.ok() { Ok(response) } else { Err(response.into()) }
}
