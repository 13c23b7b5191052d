//! The request on show, as a picture with its words.

use super::run::setup;
use crate::figure::{WavePicture, WaveTarget};
use crate::kernel::cost::{Measure, WaveRequest};
use crate::run::Drawing;
use crate::text::run::cost as text;
use crate::text::{Locale, Message};

pub struct ShownRequest<'a> {
    pub request: &'a WaveRequest,
    pub picture: WavePicture,
    pub title: Message,
    pub count: Message,
    pub wave: Message,
}

pub fn shown_request(drawing: &Drawing, locale: Locale) -> Option<ShownRequest<'_>> {
    let trace = &drawing.trace;
    let request = trace.request.as_ref()?;
    let access = trace.requested()?;
    let measure = access.measure.ok()?;
    let (target, name) = match measure {
        Measure::Sectors => {
            (WaveTarget::Sectors { element_bytes: request.element_bytes }, access.name.clone())
        }
        Measure::Passes => (WaveTarget::Banks, locale.plain(&text::BANKS)),
    };
    Some(ShownRequest {
        request,
        picture: WavePicture {
            addresses: request.addresses.clone(),
            width: request.width,
            target,
            names: [locale.plain(&text::wave(request)), name],
        },
        title: text::place(access),
        count: text::request(request, measure),
        wave: text::wave_of_group(request, &trace.thread, &setup(drawing).launch),
    })
}
