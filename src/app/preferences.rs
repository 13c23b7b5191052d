//! What a person chose once, and expects to find again on the next visit.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::figure::Theme;
use crate::model::Api;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
pub enum Language {
    #[default]
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "ko")]
    Korean,
}

/// What was picked in the header, as opposed to what a link or the browser says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub language: Option<Language>,
    pub theme: Option<Theme>,
    pub api: Option<Api>,
}

impl Choices {
    pub fn merge(&mut self, newer: Self) {
        self.language = newer.language.or(self.language);
        self.theme = newer.theme.or(self.theme);
        self.api = newer.api.or(self.api);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub choices: Choices,
    /// Where the author has published Threadgrid, as typed in Share.
    pub public_address: String,
}

impl Preferences {
    /// What cannot be read was never chosen.
    pub fn read(text: &str) -> Self {
        let mut preferences = Self::default();
        for (key, value) in form_urlencoded::parse(text.as_bytes()) {
            match &*key {
                "lang" => preferences.choices.language = value.parse().ok(),
                "theme" => preferences.choices.theme = value.parse().ok(),
                "api" => preferences.choices.api = value.parse().ok(),
                "address" => preferences.public_address = value.into_owned(),
                _ => {}
            }
        }
        preferences
    }

    pub fn write(&self) -> String {
        let Choices { language, theme, api } = self.choices;
        let mut text = form_urlencoded::Serializer::new(String::new());
        text.append_pair("lang", language.map_or("", Into::into));
        text.append_pair("theme", theme.map_or("", Into::into));
        text.append_pair("api", api.map_or("", Into::into));
        text.append_pair("address", &self.public_address);
        text.finish()
    }
}
