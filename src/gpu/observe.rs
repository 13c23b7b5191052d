//! What no formula gives: the order in which groups ran, and how a group was cut into waves.

use super::device::{Kernel, Pipeline, shader_for};
use super::plan::{self, MOST_GROUPS, padded};
use super::{Adapter, GpuError};
use crate::model::{GroupId, Launch, PerAxis, flatten};

/// One ticket for each group is held in memory and read in one step.
const MOST_ORDERED_GROUPS: u128 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub launch: Launch,
    pub adapter: Adapter,
    /// Groups whose turn was not their own number.
    pub out_of_turn: u64,
    tickets: Vec<u32>,
}

impl Order {
    /// When a group reached the counter, from 1.
    pub fn turn(&self, group: GroupId) -> u64 {
        self.tickets[flatten(group.0, self.launch.groups().0) as usize].into()
    }

    pub fn groups(&self) -> u64 {
        self.tickets.len() as u64
    }
}

pub async fn order(launch: Launch) -> Result<Order, GpuError> {
    plan::admit(&launch, MOST_ORDERED_GROUPS)?;
    let groups = launch.groups().total() as u64;
    let shader = shader_for(include_str!("shaders/order.wgsl"), &launch);
    let kernel = Kernel {
        shader: &shader,
        features: wgpu::Features::empty(),
        input_words: 4,
        output_words: 1 + groups,
        most_groups: MOST_ORDERED_GROUPS,
    };
    let (adapter, mut tickets) = run_once(&launch, kernel, launch.groups().0).await?;
    let counter = tickets.remove(0);
    if u64::from(counter) != groups || tickets.iter().any(|ticket| !(1..=counter).contains(ticket))
    {
        return Err(GpuError::Garbled);
    }
    let out_of_turn =
        tickets.iter().zip(1..).filter(|(ticket, number)| *ticket != number).count() as u64;
    Ok(Order { launch, adapter, out_of_turn, tickets })
}

/// How the threads of one group are shared out among waves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waves {
    pub lanes: u64,
    pub count: u64,
    pub threads: u64,
    /// The adapter, and the wave of each index, where this was measured.
    pub measured: Option<(Adapter, Vec<u32>)>,
}

impl Waves {
    /// Runs of consecutive indices, which is common, and which only CUDA promises.
    pub fn typical(threads: u64, lanes: u64) -> Self {
        Self { lanes, count: threads.div_ceil(lanes), threads, measured: None }
    }

    pub fn wave_of(&self, index: u64) -> u64 {
        self.measured.as_ref().map_or(index / self.lanes, |(_, waves)| waves[index as usize].into())
    }

    pub fn empty_lanes(&self) -> u64 {
        (self.count * self.lanes).saturating_sub(self.threads)
    }
}

pub async fn waves(launch: Launch, group: GroupId) -> Result<Waves, GpuError> {
    plan::admit(&launch, MOST_GROUPS)?;
    // Browsers demand the directive, and naga does not know it.
    let directive = if cfg!(target_arch = "wasm32") { "enable subgroups;\n" } else { "" };
    let shader = directive.to_owned() + &shader_for(include_str!("shaders/waves.wgsl"), &launch);
    let threads = launch.size().total();
    let kernel = Kernel {
        shader: &shader,
        features: wgpu::Features::SUBGROUP,
        input_words: 4,
        output_words: 2 * threads,
        most_groups: MOST_GROUPS,
    };
    let (adapter, words) = run_once(&launch, kernel, group.0).await?;
    let mut waves = Vec::new();
    let mut count = 0;
    for (index, &[leader, lanes]) in words.as_chunks().0.iter().enumerate() {
        let is_leader = leader as usize == index;
        let wave = if is_leader { Some(count) } else { waves.get(leader as usize).copied() };
        match wave {
            Some(wave) if lanes > 0 => waves.push(wave),
            _ => return Err(GpuError::Garbled),
        }
        count += u32::from(is_leader);
    }
    Ok(Waves {
        lanes: words[1].into(),
        count: count.into(),
        threads,
        measured: Some((adapter, waves)),
    })
}

async fn run_once(
    launch: &Launch,
    kernel: Kernel<'_>,
    input: PerAxis,
) -> Result<(Adapter, Vec<u32>), GpuError> {
    let output_words = kernel.output_words;
    let pipeline = Pipeline::open(launch, kernel).await?;
    let words = pipeline.dispatch(&padded(input), output_words).await?.words(0, output_words)?;
    Ok((pipeline.adapter.clone(), words))
}
