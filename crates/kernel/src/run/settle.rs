//! Works out every input from what the user said, what the code states, and what we propose.

use threadgrid_model::launch::Unit;
use threadgrid_model::{Axis, GroupCount, GroupSize, Launch, PerAxis};

use super::fields::{self, stated};
use super::propose;
use super::read::{ReadKernel, TypedValues};
use crate::error::{CodeError, CodeProblem, InputProblem};
use crate::ir::{Program, Shape, ValueUse};
use crate::limits::Limit;
use crate::lower::Given;
use crate::report::{RunOutcome, Source};
use crate::request::{Input, Request};
use crate::scalar::Scalar;
use crate::syntax::ast::Item;
use crate::syntax::constant::{self, Number};

struct Settler<'a> {
    request: &'a Request,
    kernel: &'a ReadKernel,
    program: &'a Program,
    given: Given,
    /// The first. The rest is settled all the same, so that the page can show its fields.
    problem: Option<RunOutcome>,
}

pub fn settle(
    request: &Request,
    kernel: &ReadKernel,
    typed: &TypedValues,
    program: &Program,
    before: &Given,
    scale: propose::Scale,
) -> (Given, Option<RunOutcome>) {
    let mut settler = Settler { request, kernel, program, given: before.clone(), problem: None };
    settler.check_values(typed);

    // A proposal fits what is known without it. Expressions can then use the proposal.
    settler.given.assumed.clear();
    let size = settler.group_size();
    settler.read_sizes();
    let launch = settler.stated_launch(size).ok().flatten();
    let data = propose::data_extent(program, &settler.given, size, launch, scale);
    settler.given.assumed = propose::values(program, size, before.wave, data);

    if let Some((input, problem)) = settler.read_sizes() {
        settler.note(RunOutcome::BadInput(input, problem));
    }
    let launch = settler.stated_launch(size).unwrap_or_else(|outcome| {
        settler.note(outcome);
        None
    });
    settler.given.dispatch_source = if launch.is_some() { Source::User } else { Source::Assumed };
    settler.given.launch =
        request.api.adopt(launch.unwrap_or_else(|| propose::launch(program, size, data)));
    propose::sizes(program, data, &mut settler.given.sizes);
    size_mip_levels(program, &mut settler.given);
    settler.given.wave = program.interface.wave.unwrap_or(before.wave);
    (settler.given, settler.problem)
}

impl Settler<'_> {
    fn note(&mut self, outcome: RunOutcome) {
        self.problem.get_or_insert(outcome);
    }

    /// The value of a name in a typed expression.
    fn lookup(&self, name: &str) -> Option<Number> {
        let (whole, component) = match name.rsplit_once('.') {
            Some((whole, letter))
                if letter.len() == 1
                    && let Some(component) = "xyzw".find(letter) =>
            {
                (whole, component)
            }
            _ => (name, 0),
        };
        let in_code = || {
            let value = self.program.interface.values.iter().find(|value| value.name == whole)?;
            let default =
                value.components.get(component).filter(|used| used.source == Source::Code)?;
            Some(widened(default.number))
        };
        let assumed = || self.given.assumed.get(whole)?.get(component).copied();
        self.given
            .component(whole, component)
            .or_else(in_code)
            .or_else(assumed)
            .or_else(|| self.constant(name))
    }

    /// A macro or a global constant that stands for a number.
    fn constant(&self, name: &str) -> Option<Number> {
        let macros = |name: &str| {
            self.kernel
                .macros
                .numbers
                .iter()
                .rev()
                .find(|(own, _)| &**own == name)
                .map(|found| found.1)
        };
        macros(name).or_else(|| match self.kernel.unit.globals.get(name)?.first()? {
            Item::Variable(variable) => {
                constant::evaluate(variable.initial.as_ref()?, &macros).ok()
            }
            _ => None,
        })
    }

    fn axes(&self, text: &str, least: u64) -> Result<Vec<u64>, InputProblem> {
        fields::axes(text, least, &|name| self.lookup(name))
    }

    /// Values that this kernel does not use may be left over from another, and do no harm.
    fn check_values(&mut self, typed: &TypedValues) {
        let program = self.program;
        for (name, numbers) in typed {
            let whole =
                name.strip_suffix(['x', 'y', 'z', 'w']).and_then(|rest| rest.strip_suffix('.'));
            let used = program
                .interface
                .values
                .iter()
                .find(|value| value.name == *name || Some(&*value.name) == whole);
            let is_buffer = program
                .resources
                .iter()
                .any(|resource| resource.name == *name && resource.is_bound());
            let is_unknown_type = program
                .interface
                .types
                .iter()
                .any(|(own, _, source)| **own == **name && *source != Source::User);
            let problem = match (numbers, used) {
                (Ok(numbers), Some(used)) => misfit(
                    numbers,
                    used,
                    &self.kernel.unit.dialect.spell(crate::types::Numeric::single(used.scalar)),
                ),
                (Err(problem), _) if used.is_some() || is_buffer || is_unknown_type => {
                    Some(problem.clone())
                }
                _ => None,
            };
            if let Some(problem) = problem {
                self.note(RunOutcome::BadInput(Input::Value(name.clone()), problem));
            }
        }
    }

    fn group_size(&mut self) -> GroupSize {
        let interface = &self.program.interface;
        let proposed = propose::group_size(self.program);
        let (size, source) = match (interface.group_size, stated(self.request.group_size.as_ref()))
        {
            (Some(_), _) if propose::is_group_size_open(self.program) => {
                (propose::completed(self.program), Source::Code)
            }
            (Some(size), _) => (size, Source::Code),
            (None, None) => (proposed.map(i128::from), Source::Assumed),
            (None, Some(text)) => match self.axes(text, 1) {
                Ok(axes) => (PerAxis::padded(&axes, 1).map(i128::from), Source::User),
                Err(problem) => {
                    self.note(RunOutcome::BadInput(Input::GroupSize, problem));
                    (proposed.map(i128::from), Source::User)
                }
            },
        };
        self.given.group_size_source = source;
        if size.map(|axis| axis < 1).any() {
            self.note(RunOutcome::Unreadable(CodeError::at(
                self.kernel.entry.span,
                CodeProblem::NotConstant,
            )));
        }
        let size = size.map(|axis| axis.clamp(1, u32::MAX.into()) as u64);
        if size.product() > Limit::GroupThreads.most().into() {
            self.note(RunOutcome::Refused { limit: Limit::GroupThreads, smaller: None });
        }
        GroupSize::new(size).unwrap_or(GroupSize::literal(PerAxis::ONE))
    }

    fn stated_launch(&self, size: GroupSize) -> Result<Option<Launch>, RunOutcome> {
        let Some(text) = stated(self.request.dispatch.as_ref()) else { return Ok(None) };
        let bad = |problem: InputProblem| RunOutcome::BadInput(Input::Dispatch, problem);
        let arguments = PerAxis::padded(&self.axes(text, 0).map_err(bad)?, 1);
        let most = if self.request.unit == Unit::Groups {
            GroupCount::MAX_AXIS
        } else {
            GroupCount::MAX_AXIS * size[Axis::X]
        };
        Launch::new(size, self.request.unit, arguments)
            .map(Some)
            .map_err(|_| bad(InputProblem::OutOfRange(format!("0 … {most}"))))
    }

    /// Returns the first size that cannot be read.
    fn read_sizes(&mut self) -> Option<(Input, InputProblem)> {
        let mut first_problem = None;
        self.given.sizes.clear();
        for resource in &self.program.resources {
            let (Shape::Open(rank), Some(text)) =
                (&resource.shape, stated(self.request.sizes.get(&resource.name)))
            else {
                continue;
            };
            let size = self.axes(text, 1).and_then(|size| match size.len() {
                // A flat buffer may be given as an image.
                _ if resource.space != crate::report::Space::Texture => Ok(size),
                given if given < (*rank).min(2) => Err(InputProblem::TooFew(*rank)),
                _ if size.iter().skip(*rank).any(|&axis| axis > 1) => {
                    Err(InputProblem::TooMany(*rank))
                }
                _ => Ok(PerAxis::padded(&size, 1).leading(*rank)),
            });
            match size {
                Ok(size) => {
                    drop(self.given.sizes.insert(resource.name.clone(), (size, Source::User)))
                }
                Err(problem) => {
                    first_problem =
                        first_problem.or(Some((Input::Size(resource.name.clone()), problem)));
                }
            }
        }
        first_problem
    }
}

fn size_mip_levels(program: &Program, given: &mut Given) {
    for resource in &program.resources {
        if let Some(mip) = &resource.mip
            && let Some((mut size, source)) = given.sizes.get(&mip.texture).cloned()
        {
            size.iter_mut().take(mip.axes).for_each(|axis| *axis = (*axis >> mip.level).max(1));
            let source = if source == Source::Assumed { source } else { Source::Code };
            given.sizes.insert(resource.name.clone(), (size, source));
        }
    }
}

fn widened(number: Number) -> Number {
    if number.num.is_float() {
        Number::fraction(number.float())
    } else {
        Number::whole(number.num.integer(number.bits) as i64)
    }
}

fn misfit(numbers: &[Number], used: &ValueUse, type_name: &str) -> Option<InputProblem> {
    let most = if used.is_declared { used.components.len() } else { 4 };
    if numbers.len() > most {
        return Some(InputProblem::TooMany(most));
    }
    if used.scalar.is_float() || used.scalar == Scalar::Bool {
        return None;
    }
    let (low, high) = used.scalar.range();
    numbers.iter().find_map(|number| match number.integer() {
        None => Some(InputProblem::NotWhole),
        Some(whole) if whole < low || whole > high => {
            Some(InputProblem::OutOfRange(type_name.into()))
        }
        Some(_) => None,
    })
}
