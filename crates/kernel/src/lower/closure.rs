//! A lambda is a struct with one method, which sees the names that were in scope where it was made.

use std::collections::HashMap;
use std::rc::Rc;

use super::context::{Binding, Closure, Frame, Lowered, Lowerer};
use super::value::{Place, Value};
use crate::syntax::ast::Lambda;
use crate::types::{Layout, StructType, Type};

impl Lowerer<'_> {
    pub fn closure(&mut self, lambda: &Lambda) -> Lowered<Value> {
        let mut names = HashMap::new();
        for (name, is_copied) in &lambda.mentions {
            self.spend(1)?;
            let binding = match self.frame.find(name).cloned() {
                Some(Binding::Place(place)) if *is_copied && self.can_change(&place) => {
                    let value = self.load(place)?;
                    Binding::Place(self.snapshot(value).into())
                }
                Some(binding) => binding,
                None => continue,
            };
            names.insert(name.clone(), binding);
        }
        let ty = Rc::new(StructType {
            definition: lambda.definition.clone(),
            arguments: Vec::new(),
            fields: Vec::new(),
            layout: Layout { bytes: 1, align: 1 },
            leaves: 0,
            depth: 1,
            holds_pointers: false,
        });
        let Frame { this, owner, .. } = &self.frame;
        self.closures.push(Closure {
            ty: ty.clone(),
            names,
            this: this.clone(),
            owner: owner.clone(),
        });
        Ok(Value::Aggregate(Type::Struct(ty), Vec::new()))
    }

    /// Shared memory is static, and so is never copied.
    fn can_change(&self, place: &Place) -> bool {
        match place {
            Place::Memory(located) => {
                self.facts.resources[located.targets[0]].resource.is_private()
            }
            _ => place.owner().is_some_and(|owner| owner.is_variable),
        }
    }

    fn closure_of(&self, frame: &Frame) -> Option<&Closure> {
        let owner = frame.owner.as_ref()?;
        self.closures.iter().rfind(|closure| Rc::ptr_eq(owner, &closure.ty))
    }

    /// Its parameters' types may use them too.
    pub fn see_captures(&self, frame: &mut Frame) {
        if let Some(closure) = self.closure_of(frame) {
            frame.scopes.insert(0, closure.names.clone());
        }
    }

    /// In a lambda, `this` is the object around it.
    pub fn enter_closure(&self, frame: &mut Frame) {
        if let Some(closure) = self.closure_of(frame) {
            frame.this.clone_from(&closure.this);
            frame.owner.clone_from(&closure.owner);
        }
    }
}
