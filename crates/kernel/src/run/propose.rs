//! Small inputs that fit a kernel, for whatever the user has left out. All are marked as assumed.

use std::collections::BTreeMap;

use threadgrid_model::{Axis, GroupSize, Launch, PerAxis, xyz};

use crate::ir::{Origins, Program, Shape, ValueComponent, ValueRole, ValueUse};
use crate::lower::Given;
use crate::report::{Source, Space};
use crate::scalar::Scalar;
use crate::syntax::constant::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Usual,
    Tiny,
}

fn components(program: &Program) -> impl Iterator<Item = &ValueComponent> {
    program.interface.values.iter().flat_map(|value| &value.components)
}

/// 64, 8 × 8 or 4 × 4 × 4, on the axes in use.
fn usual_group(is_used: PerAxis<bool>) -> PerAxis {
    let side = [1, 64, 8, 4][is_used.to_array().into_iter().filter(|&is_used| is_used).count()];
    is_used.map(|is_used| if is_used { side } else { 1 })
}

pub fn group_size(program: &Program) -> PerAxis {
    let mut is_used = program.interface.local_axes;
    is_used.x |= !is_used.any() && program.cooperates();
    let usual = usual_group(is_used);
    if components(program)
        .any(|used| used.source == Source::Assumed && used.role == ValueRole::ArrayLength)
    {
        return usual;
    }
    // A tile is mostly as wide as its group, or a halo wider.
    let rank = usual.rank();
    let tiles = program.resources.iter().filter_map(|resource| match &resource.shape {
        Shape::Fixed(lengths) if resource.space == Space::Shared && lengths.len() == rank => {
            lengths.iter().min()
        }
        _ => None,
    });
    let (least, most) = [(32, 1024), (4, 32), (2, 8)][rank - 1];
    match tiles.filter(|&&side| side >= least).max() {
        Some(&side) => usual.map(|axis| if axis > 1 { (1 << side.ilog2()).min(most) } else { 1 }),
        None => usual,
    }
}

/// Whether the code's group size has a value in it that is only assumed.
pub fn is_group_size_open(program: &Program) -> bool {
    components(program)
        .any(|used| used.source == Source::Assumed && matches!(used.role, ValueRole::GroupSize(_)))
}

/// The code's group size, if that is one that can run. Otherwise a first guess is still in it.
pub fn completed(program: &Program) -> PerAxis<i128> {
    let stated = program.interface.group_size.unwrap_or(xyz(1, 1, 1));
    if stated.to_array().into_iter().fold(1i128, i128::saturating_mul) <= 1024 {
        stated
    } else {
        xyz(1, 1, 1)
    }
}

/// How much data there seems to be on each axis.
pub fn data_extent(
    program: &Program,
    given: &Given,
    size: GroupSize,
    launch: Option<Launch>,
    scale: Scale,
) -> PerAxis {
    let interface = &program.interface;
    let is_used = interface.local_axes.zip(interface.group_axes, |local, group| local || group);
    let rank = Axis::ALL.iter().rposition(|&axis| is_used[axis]).map_or(1, |last| last + 1);
    let usual_groups =
        interface.group_axes.map(|is_used| if is_used { [4, 3, 2][rank - 1] } else { 1 });
    let mut extent = launch
        .map_or(size.axes().zip(usual_groups, |size, groups| size * groups), |launch| {
            launch.extent().0
        });

    // Data that fills its last group exactly would hide a missing guard.
    for axis in Axis::ALL {
        let is_limited = components(program).any(|used| used.role == ValueRole::Limit(axis));
        if interface.group_axes[axis] && size[axis] >= 8 && (rank == 1 || is_limited) {
            extent[axis] = extent[axis].saturating_sub(3);
        }
    }
    if scale == Scale::Tiny {
        extent = extent.map(|axis| axis.min(8));
    }

    let sizes = given.sizes.values().map(|(size, _)| PerAxis::padded(size, 1));
    let fitting = sizes.filter(|size| rank == 1 || size.rank() == rank);
    if let Some(largest) = fitting.max_by_key(|size| size.product()) {
        extent = if rank == 1 { xyz(largest.product().min(1 << 40) as u64, 1, 1) } else { largest };
    }
    for used in components(program).filter(|used| used.source != Source::Assumed) {
        if let ValueRole::Limit(axis) = used.role {
            extent[axis] = used.number.float() as u64;
        }
    }
    extent.map(|axis| axis.clamp(1, i32::MAX as u64))
}

pub fn launch(program: &Program, size: GroupSize, data: PerAxis) -> Launch {
    let is_used = program.interface.group_axes;
    Launch::of_groups(
        size,
        PerAxis::from_fn(|axis| if is_used[axis] { data[axis].div_ceil(size[axis]) } else { 1 }),
    )
}

/// For the resources that have none, and whose size the kernel asks for.
pub fn sizes(program: &Program, data: PerAxis, sizes: &mut BTreeMap<String, (Vec<u64>, Source)>) {
    for resource in program.resources.iter().filter(|resource| resource.is_measured) {
        let size = match resource.shape {
            Shape::Open(1) => vec![data.product().min(1 << 40) as u64],
            Shape::Open(rank) => data.leading(rank),
            Shape::Fixed(_) => continue,
        };
        sizes.entry(resource.name.clone()).or_insert((size, Source::Assumed));
    }
}

pub fn values(
    program: &Program,
    size: GroupSize,
    wave: u32,
    data: PerAxis,
) -> BTreeMap<String, Vec<Number>> {
    let mut is_used = program.interface.local_axes;
    is_used.x = true;
    let group = usual_group(is_used);
    let open =
        program.interface.values.iter().enumerate().filter(|(_, value)| {
            value.components.iter().any(|used| used.source == Source::Assumed)
        });
    let proposal = |(number, value): (usize, &ValueUse)| {
        let is_decisive = program.interface.decisive.meets(Origins::value(number));
        let numbers = value.components.iter().enumerate().map(|(position, used)| match used.role {
            ValueRole::GroupSize(axis) => Number::whole(group[axis] as i64),
            ValueRole::Limit(axis) => Number::whole(data[axis] as i64),
            _ if mentions(&value.name, "log2") => Number::whole(size.x.ilog2().into()),
            _ if mentions(&value.name, WAVE) => Number::whole(wave.into()),
            _ if mentions(&value.name, GROUP) => Number::whole(size.x as i64),
            _ if mentions(&value.name, PER_THREAD) => Number::whole(2),
            ValueRole::ArrayLength if !mentions(&value.name, REACH) => {
                Number::whole(size.x.max(4) as i64)
            }
            _ => by_name(value, position, is_decisive, data),
        });
        let (_, high) = value.scalar.range();
        let fitted = |number: Number| {
            if number.integer().is_some_and(|whole| whole > high) {
                Number::whole(high as i64)
            } else {
                number
            }
        };
        (value.name.clone(), numbers.map(fitted).collect())
    };
    open.map(proposal).collect()
}

const WAVE: &str = "warp_size warpsize wave_size wavesize lane_count simd_width simd_size";
const GROUP: &str = "block_size blocksize block_dim block_threads group_size groupsize";
const PER_THREAD: &str = "per_thread perthread unroll =tm =tn";
const REACH: &str = "radius halo pad apron border";
const START: &str =
    "offset start base begin first origin min mip level lod index idx frame seed pass mode flag";
const WIDTH: &str = "width col pitch stride ld =w =nx";
const PITCH: &str = "pitch stride =ld =lda =ldb =ldc";
const HEIGHT: &str = "height row =h =ny";
const DEPTH: &str = "depth slice layer =nz";
const AMOUNT: &str = "count total len num elem";
const EXTENT: &str = "size dim res extent max =n =m =k";

/// Whether a name has one of `words` in it. With `=`, the word has to be the whole name.
fn mentions(name: &str, words: &str) -> bool {
    let name = name.rsplit('.').next().unwrap_or(name).to_ascii_lowercase();
    words.split(' ').any(|word| {
        word.strip_prefix('=').map_or_else(|| name.contains(word), |whole| name == whole)
    })
}

pub fn sounds_like_size(name: &str) -> bool {
    let whole =
        name.strip_suffix(['x', 'y', 'z']).and_then(|rest| rest.strip_suffix('.')).unwrap_or(name);
    [WIDTH, HEIGHT, DEPTH, AMOUNT, EXTENT].into_iter().any(|words| mentions(whole, words))
}

pub fn sounds_like_pitch(name: &str) -> bool {
    mentions(name, PITCH)
}

/// `height` and `Size.y` both lie along y.
pub fn axis_by_name(name: &str) -> Option<Axis> {
    let names = [(Axis::X, WIDTH), (Axis::Y, HEIGHT), (Axis::Z, DEPTH)];
    let is_along = |&(axis, words): &(Axis, &str)| {
        name.ends_with(&format!(".{}", axis.name())) || mentions(name, words)
    };
    names.into_iter().find(is_along).map(|(axis, _)| axis)
}

fn by_name(value: &ValueUse, position: usize, is_decisive: bool, data: PerAxis) -> Number {
    let says = |words: &str| mentions(&value.name, words);
    let own_axis = Axis::ALL.get(position).map_or(1, |&axis| data[axis]);
    let is_flat = data.rank() == 1;
    let whole = match value.scalar {
        Scalar::Bool => 1,
        scalar if scalar.is_float() && says("texel inv rcp") => {
            return Number::fraction(1.0 / own_axis as f64);
        }
        _ if says(REACH) => 1,
        _ if says(START) => 0,
        // One thread for each element of an image: its sides multiply to the launch.
        _ if is_flat && says(WIDTH) => {
            if says("stride") {
                1
            } else {
                data.x.isqrt()
            }
        }
        _ if is_flat && says(HEIGHT) => data.x / data.x.isqrt(),
        _ if says(WIDTH) => data.x,
        _ if says(HEIGHT) => data.y,
        _ if says(DEPTH) => data.z,
        scalar if scalar.is_float() && !says("size res dim") => return Number::fraction(0.5),
        _ if value.components.len() > 1 || says(EXTENT) => own_axis,
        _ if says(AMOUNT) => data.product().min(1 << 30) as u64,
        // In an image, a row that is too short would make every thread seem to race.
        _ if !is_flat && is_decisive => data.x,
        _ => 4,
    };
    Number::whole(whole as i64)
}
