//! The steps that a learner has ever finished, as kept in the browser.

/// Holds the steps by their names in links, so that those of a later release survive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ticks(Vec<String>);

impl Ticks {
    pub fn read(text: &str) -> Self {
        let mut ticks = Self::default();
        for name in text.split(',').filter(|name| !name.is_empty()) {
            ticks.add(name);
        }
        ticks
    }

    pub fn write(&self) -> String {
        self.0.join(",")
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|known| known == name)
    }

    pub fn add(&mut self, name: &str) {
        if !self.has(name) {
            self.0.push(name.to_owned());
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for name in &other.0 {
            self.add(name);
        }
    }
}
