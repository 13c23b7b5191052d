//! Calls to what the text does not define.

use super::context::{Lowered, Lowerer};
use super::value::{Place, Value};
use crate::arithmetic::Num;
use crate::finding::Doubt;
use crate::ir::{Instruction, KERNEL_LABEL, Origins};
use crate::types::Type;

impl Lowerer<'_> {
    pub fn note_undefined(&mut self, name: &str) {
        let lines =
            self.builder.program.interface.undefined_functions.entry(name.into()).or_default();
        if let Err(position) = lines.binary_search(&self.span.line) {
            lines.insert(position, self.span.line);
        }
    }

    /// It may be a barrier, and may write through whatever it is handed.
    pub fn undefined_call(
        &mut self,
        name: &str,
        arguments: Vec<Place>,
        is_statement: bool,
    ) -> Lowered<Place> {
        self.note_undefined(name);
        for argument in arguments {
            let is_array = matches!(self.type_of(&argument), Type::Array(..));
            match argument {
                Place::Held(Value::Reference(place), _) => self.expose(*place)?,
                Place::Memory(_) if !is_array => drop(self.load(argument)?),
                Place::Held(Value::Numbers(..) | Value::Aggregate(..), _)
                    if !is_statement && !is_array => {}
                _ => self.expose(argument)?,
            }
        }
        self.builder.emit(Instruction::MayOrder(Doubt::Undefined));
        // `RETURN_IF_OUTSIDE(id);` is a macro, which may well return.
        if is_statement && !name.contains(char::is_lowercase) {
            let then = vec![Instruction::Exit(KERNEL_LABEL)];
            let condition = self.builder.constant(Num::U32, 0, Origins::of(Doubt::Undefined));
            self.builder.emit(Instruction::If { condition, then, otherwise: Vec::new() });
        }
        Ok(Value::Unknown.into())
    }

    /// Makes what is in a place uncertain from now on.
    fn expose(&mut self, place: Place) -> Lowered<()> {
        match place {
            Place::Memory(located) => {
                located.targets.iter().for_each(|&id| self.resource(id).escapes = true)
            }
            Place::Held(Value::Pointer(pointer), _) => {
                pointer.targets.iter().for_each(|&id| self.resource(id).escapes = true)
            }
            Place::Held(Value::Handle(id), _) => self.resource(id).escapes = true,
            Place::Held(Value::Aggregate(_, parts), owner) => {
                return parts
                    .into_iter()
                    .try_for_each(|part| self.expose(Place::Held(part, owner.clone())));
            }
            Place::Held(Value::Numbers(numeric, ref regs), Some(ref owner)) if !owner.is_const => {
                let doubt = Origins::of(Doubt::Undefined);
                let regs = regs
                    .iter()
                    .map(|&reg| self.builder.taint(numeric.scalar.num(), reg, doubt))
                    .collect();
                return self.store(place, Value::Numbers(numeric, regs));
            }
            _ => {}
        }
        Ok(())
    }
}
