//! A kernel in the editor, with its inputs.

use std::rc::Rc;

use super::examples::KernelExample;
use super::inputs::{AxisTexts, RunInputs};
use crate::kernel::request::Request;
use crate::model::Api;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// What it began as.
    pub example: Option<KernelExample>,
    /// `None` while it is an untouched example, which follows the API.
    pub own_code: Option<Rc<str>>,
    /// Only the user's. [`Draft::inputs`] adds the example's.
    pub stated: RunInputs,
}

impl Default for Draft {
    fn default() -> Self {
        Self::of_example(KernelExample::default())
    }
}

impl Draft {
    pub fn of_example(example: KernelExample) -> Self {
        Self { example: Some(example), own_code: None, stated: RunInputs::default() }
    }

    /// A `<textarea>` has only `\n`, so any other line ending would count as an edit.
    pub fn of_code(code: &str) -> Self {
        let code = code.replace("\r\n", "\n").replace('\r', "\n");
        Self { example: None, own_code: Some(code.into()), stated: RunInputs::default() }
    }

    pub fn of_request(request: &Request) -> Self {
        let stated = RunInputs {
            entry: request.entry.clone(),
            group_size: request.group_size.as_deref().map(AxisTexts::read),
            dispatch: request.dispatch.as_deref().map(|text| (request.unit, AxisTexts::read(text))),
            values: request.values.clone(),
            sizes: request.sizes.clone(),
            contents: request.contents.clone(),
            ..RunInputs::default()
        };
        Self { stated, ..Self::of_code(&request.code) }
    }

    pub fn code(&self, api: Api) -> Rc<str> {
        match &self.own_code {
            Some(code) => code.clone(),
            None => self.example.unwrap_or_default().code(api).into(),
        }
    }

    /// Undoing every edit gives the untouched example back.
    pub fn edit(&mut self, code: Rc<str>, api: Api) {
        let is_example = self.example.is_some_and(|example| example.code(api) == *code);
        self.own_code = if is_example { None } else { Some(code) };
    }

    /// An example's launch and sizes outlast edits to it, but do not pass to a kernel that is
    /// pasted over it, where they would count as facts that the user had stated.
    pub fn inputs(&self) -> RunInputs {
        match (self.example, &self.own_code) {
            (Some(example), None) => self.stated.over(example.inputs()),
            (Some(example), Some(code)) if example.is_behind(code) => {
                self.stated.over(example.inputs())
            }
            _ => self.stated.clone(),
        }
    }

    pub fn request(&self, api: Api) -> Request {
        self.inputs().request(api, &self.code(api))
    }
}
