//! Each check watches the machine, keeps its own state, and says at the end what it found.
//!
//! To add one, write a file with a type that is an `Observer` and a [`Check`], and list it in [`all`].

mod alignment;
mod arithmetic;
mod barriers;
mod bounds;
mod cells;
mod check;
mod coverage;
mod history;
mod initialisation;
mod races;
mod tally;
mod uncertainty;

pub use check::{Check, Conclusions};

use crate::interpreter::Job;

pub fn all(job: &Job) -> Vec<Box<dyn Check>> {
    vec![
        Box::new(bounds::Bounds::new(job)),
        Box::new(alignment::Alignment::new(job)),
        Box::new(races::Races::new(job)),
        Box::new(initialisation::Initialisation::new(job)),
        Box::new(barriers::Barriers::default()),
        Box::new(coverage::Coverage::new(job)),
        Box::new(arithmetic::Arithmetic::new(job)),
        Box::new(uncertainty::Uncertainty::new(job)),
    ]
}
