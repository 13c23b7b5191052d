//! An embed's side of static/embed.js.

use gloo::events::EventListener;
use gloo::utils::{body, document_element, window};
use js_sys::{Object, Reflect};

use super::{Observer, listen, property};

fn post_height() {
    let message = Object::new();
    let height = body().get_bounding_client_rect().height().ceil();
    if let (Ok(_), Ok(Some(parent))) =
        (Reflect::set(&message, &"threadgridHeight".into(), &height.into()), window().parent())
    {
        // A height is no secret, and the post's origin is unknown.
        let _ = parent.post_message(&message, "*");
    }
}

/// The page fills its frame until the post's script says that the frame will follow the page.
pub fn report_height() -> (EventListener, Observer) {
    let greeting = listen(
        &window(),
        "message",
        Box::new(|event| {
            let is_from_parent =
                Object::is(&property(event, "source"), &property(&window(), "parent"));
            if is_from_parent
                && property(event, "data") == "threadgrid-fit"
                && document_element().class_name().is_empty()
            {
                document_element().set_class_name("fitted");
                post_height();
            }
        }),
    );
    (greeting, Observer::new(&body(), Box::new(post_height)))
}
