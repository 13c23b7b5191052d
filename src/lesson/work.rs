//! The code that a learner has written, for each exercise and language.

use std::collections::BTreeMap;
use std::rc::Rc;

use strum::VariantArray;

use crate::course::Exercise;
use crate::model::Api;

/// By [`saved_name`]. An untouched exercise has none, and so follows a later release's starter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CourseWork(BTreeMap<String, Rc<str>>);

/// Of its code and of its tick: `guard.cuda`.
pub fn saved_name(exercise: Exercise, api: Api) -> String {
    format!("{}.{}", exercise.name(), <&str>::from(api))
}

impl CourseWork {
    /// `saved` gives the code that has a name, if there is any.
    pub fn read(saved: impl Fn(&str) -> Option<String>) -> Self {
        let in_each_api =
            |&exercise: &Exercise| Api::VARIANTS.iter().map(move |&api| saved_name(exercise, api));
        let names = Exercise::VARIANTS.iter().flat_map(in_each_api);
        Self(names.filter_map(|name| Some((name.clone(), saved(&name)?.into()))).collect())
    }

    pub fn all(&self) -> impl Iterator<Item = (&String, &Rc<str>)> {
        self.0.iter()
    }

    pub fn get(&self, exercise: Exercise, api: Api) -> Option<&Rc<str>> {
        self.0.get(&saved_name(exercise, api))
    }

    pub fn set(&mut self, exercise: Exercise, api: Api, code: Option<Rc<str>>) {
        match code {
            Some(code) => self.0.insert(saved_name(exercise, api), code),
            None => self.0.remove(&saved_name(exercise, api)),
        };
    }

    /// Each name whose code is not what it was, with the code that it now has.
    pub fn changes<'a>(
        &'a self,
        before: &'a Self,
    ) -> impl Iterator<Item = (&'a String, Option<&'a str>)> {
        let gone = before.0.keys().filter(|&name| !self.0.contains_key(name));
        let new = self.all().filter(|&(name, code)| before.0.get(name) != Some(code));
        gone.map(|name| (name, None)).chain(new.map(|(name, code)| (name, Some(&**code))))
    }
}
