//! Which requests each access in the code turns into.
//!
//! One instruction moves up to 16 aligned bytes. So a `float4` is one request, a `float3` three,
//! and a `float4` of which only `x` and `w` are used two.

use std::collections::BTreeMap;
use std::ops::Range;

use super::report::{AccessCost, Measure, Traffic, Uncounted};
use crate::finding::AccessKind;
use crate::inputs::Space;
use crate::ir::{Access, Instruction, Program, Site, SiteId, walk};

const WIDEST: u32 = 16;
const LONGEST_INDEX: usize = 40;

/// The bytes that one instruction moves, from an access's address on.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub offset: u32,
    pub width: u32,
    pub used: u32,
}

#[derive(Clone)]
pub struct SitePlan {
    pub access: usize,
    pub measure: Measure,
    pub pieces: Vec<Piece>,
}

pub struct CostPlan {
    /// With nothing counted yet. A function that is called twice has two sites, and one of these.
    pub(super) accesses: Vec<AccessCost>,
    /// None for a site that gets no number.
    pub(super) sites: Vec<Option<SitePlan>>,
}

impl CostPlan {
    pub fn new(program: &Program, code: &str) -> Self {
        let mut places: BTreeMap<_, Vec<(SiteId, Vec<Piece>)>> = BTreeMap::new();
        walk(&mut program.body.clone(), &mut |instruction| {
            let Instruction::Access(access) = instruction else { return };
            let site = &program.sites[access.site];
            if program.resources[site.resource].is_pictured() {
                let place = (site.span.line, site.kind(), site.resource, site.span.start);
                places.entry(place).or_default().push((access.site, pieces(site, access)));
            }
        });
        let mut plan = Self { accesses: Vec::new(), sites: vec![None; program.sites.len()] };
        for sites in places.into_values() {
            plan.add(program, code, sites);
        }
        let look = |access: &AccessCost| (access.line, access.kind, access.resource);
        for alike in plan.accesses.chunk_by_mut(|first, second| look(first) == look(second)) {
            if let [only] = alike {
                only.index = None;
            }
        }
        plan
    }

    fn add(&mut self, program: &Program, code: &str, sites: Vec<(SiteId, Vec<Piece>)>) {
        let first = &program.sites[sites[0].0];
        let resource = &program.resources[first.resource];
        let measure = match resource.space {
            Space::Texture => Err(Uncounted::Texture),
            _ if resource.is_constant => Err(Uncounted::Constant),
            _ if sites.iter().all(|(_, pieces)| pieces.is_empty()) => Err(Uncounted::Unused),
            Space::Shared if first.kind() == AccessKind::Atomic => Err(Uncounted::SharedAtomic),
            Space::Shared => Ok(Measure::Passes),
            _ => Ok(Measure::Sectors),
        };
        let index = first.indices.last().and_then(|index| code.get(index.span?.range()));
        let access = self.accesses.len();
        self.accesses.push(AccessCost {
            line: first.span.line,
            resource: first.resource,
            name: resource.name.clone(),
            index: index.map(|index| index.chars().take(LONGEST_INDEX).collect()),
            kind: first.kind(),
            measure,
            traffic: Traffic::default(),
            is_in_doubt: sites.iter().any(|&(id, _)| program.sites[id].origins().doubt().is_some()),
            worst: None,
        });
        for (id, pieces) in sites.into_iter().filter(|(_, pieces)| !pieces.is_empty()) {
            self.sites[id] = measure.ok().map(|measure| SitePlan { access, measure, pieces });
        }
    }
}

fn pieces(site: &Site, access: &Access) -> Vec<Piece> {
    let is_used = |at: usize| site.writes() || access.outputs[at].is_some();
    let parts = site.parts.iter().enumerate().filter(|&(at, _)| is_used(at));
    let mut used: Vec<Range<u32>> =
        parts.map(|(_, &(offset, scalar))| offset..offset + scalar.bytes()).collect();
    used.sort_by_key(|bytes| bytes.start);
    used.dedup();
    let largest_scalar = used.iter().map(|bytes| bytes.len() as u32).max().unwrap_or(1);
    let mut pieces = Vec::new();
    split(&used, site.type_alignment.clamp(largest_scalar, WIDEST), site.writes(), &mut pieces);
    pieces
}

/// A load may fetch bytes that it does not need, if it needs most. A store may not.
fn split(used: &[Range<u32>], width: u32, is_store: bool, pieces: &mut Vec<Piece>) {
    for inside in used.chunk_by(|first, second| first.start / width == second.start / width) {
        let used: u32 = inside.iter().map(|bytes| bytes.len() as u32).sum();
        if used >= width || (!is_store && 2 * used > width) {
            let offset = inside[0].start / width * width;
            pieces.push(Piece { offset, width, used: used.min(width) });
        } else {
            split(inside, width / 2, is_store, pieces);
        }
    }
}
