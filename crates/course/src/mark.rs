//! Runs a kernel at each size until one fails.

use threadgrid_kernel::request::Request;
use threadgrid_model::Api;

use crate::exercise::Exercise;
use crate::mistakes::likely_mistake;
use crate::rules::shortfall;
use crate::trial::Trial;
use crate::verdict::Mark;

/// The usual one comes first.
const WAVE_SIZES: [u32; 3] = [Request::DEFAULT_WAVE, 16, 64];

/// `seed` picks the data, so that no kernel can know it.
pub fn mark(exercise: Exercise, api: Api, code: &str, seed: u64) -> Mark {
    let spec = exercise.spec();
    let shown = Trial::run(&spec, api, code, spec.shown, WAVE_SIZES[0], seed);
    let is_right_as_shown = shown.failure().is_none();
    let mut first_shortfall = is_right_as_shown.then(|| shortfall(&shown)).flatten();

    let uses_waves = shown.setup().is_some_and(|setup| setup.uses_waves && !setup.states_wave);
    let is_wave_open = uses_waves && api.spec().promised_wave.is_none();
    // One that never ends takes seconds at every size.
    let mut sizes = if shown.replay.is_some() { spec.others.to_vec() } else { Vec::new() };
    sizes.push(spec.shown);
    sizes.sort_by_key(|[width, height]| width * height);
    let waves = &WAVE_SIZES[..if is_wave_open { 3 } else { 1 }];
    let runs = waves.iter().flat_map(|&wave| sizes.iter().map(move |&size| (size, wave)));
    let mut other = None;
    for (size, wave) in runs {
        match (size, wave) == (shown.size, shown.wave) {
            true if is_right_as_shown => continue,
            true => break,
            false => {}
        }
        let trial = Trial::run(&spec, api, code, size, wave, seed);
        if trial.failure().is_some() {
            other = Some(trial);
            break;
        }
        if is_right_as_shown && first_shortfall.is_none() {
            first_shortfall = shortfall(&trial);
        }
    }
    let failing = other.as_ref().or((!is_right_as_shown).then_some(&shown));
    let mistake = likely_mistake(exercise, &shown, failing, first_shortfall.as_ref());
    Mark {
        is_right_as_shown,
        failure: failing.and_then(Trial::failure),
        shortfall: first_shortfall,
        mistake: mistake.filter(|_| shown.unknown_name().is_none()).map(str::to_owned),
    }
}
