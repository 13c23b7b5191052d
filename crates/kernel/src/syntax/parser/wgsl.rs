//! WGSL's declarations, as the same items that the C family's give.

use std::rc::Rc;

use super::cursor::{Parsed, Parser};
use super::declaration::Specifiers;
use crate::error::Wanted;
use crate::syntax::ast::{Attribute, Function, Item, Path, TypeExpr, Variable};
use crate::syntax::grammar::{Qualifier, Qualifiers};

impl Parser {
    pub(super) fn wgsl_attributes(&mut self) -> Parsed<Vec<Attribute>> {
        let mut attributes = Vec::new();
        while self.eat("@") {
            attributes.push(self.attribute()?);
        }
        Ok(attributes)
    }

    pub(super) fn wgsl_item(&mut self) -> Parsed<Option<Item>> {
        let attributes = self.wgsl_attributes()?;
        let item = match self.peek(0) {
            "var" | "let" | "const" | "override" => self.wgsl_variable(attributes)?,
            "fn" => self.wgsl_function(attributes)?,
            "struct" => {
                self.position += 1;
                let name = self.name()?;
                self.types.insert(name.clone());
                self.expect("{")?;
                let fields = self.separated("}", Self::wgsl_field)?;
                let fields = fields.into_iter().map(|field| Item::Variable(Rc::new(field)));
                self.new_struct(name, &Specifiers::default(), fields.collect())
            }
            "alias" => {
                self.position += 1;
                let name = self.name()?;
                self.types.insert(name.clone());
                self.expect("=")?;
                let ty = self.base_type()?;
                self.expect(";")?;
                Item::Alias(name, Rc::new(ty))
            }
            "enable" | "requires" | "diagnostic" | "const_assert" => {
                self.position += 1;
                self.expression()?;
                self.expect(";")?;
                return Ok(None);
            }
            _ => return Err(self.expected(Wanted::Token("fn".into()))),
        };
        Ok(Some(item))
    }

    /// `name: type`, as a field or a parameter.
    fn wgsl_field(&mut self) -> Parsed<Variable> {
        let attributes = self.wgsl_attributes()?;
        let span = self.span();
        let name = self.name()?;
        self.expect(":")?;
        let ty = self.base_type()?;
        let qualifiers = Qualifiers::default();
        Ok(Variable { name, ty, qualifiers, attributes, initial: None, span, id: self.new_id() })
    }

    pub(super) fn wgsl_variable(&mut self, attributes: Vec<Attribute>) -> Parsed<Item> {
        let none = Qualifiers::default();
        let mut qualifiers = match self.peek(0) {
            "const" => none.with(Qualifier::Const).with(Qualifier::Static),
            "override" => none.with(Qualifier::Override),
            "let" => none.with(Qualifier::Const),
            _ => none,
        };
        self.position += 1;
        if self.eat("<") {
            let words = self.separated(">", Self::name)?;
            let words: Vec<&str> = words.iter().map(|word| &**word).collect();
            qualifiers = match words[..] {
                ["workgroup", ..] => none.with(Qualifier::Shared),
                ["uniform" | "immediate" | "push_constant", ..] => none.with(Qualifier::Uniform),
                ["storage", "read_write"] => none.with(Qualifier::Buffer),
                ["storage", ..] => none.with(Qualifier::Buffer).with(Qualifier::Const),
                _ => none,
            };
        }
        let span = self.span();
        let name = self.name()?;
        let ty = if self.eat(":") { self.base_type()? } else { TypeExpr::Auto };
        let initial = if self.eat("=") { Some(self.assignment()?) } else { None };
        self.expect(";")?;
        let id = self.new_id();
        Ok(Item::Variable(Rc::new(Variable {
            name,
            ty,
            qualifiers,
            attributes,
            initial,
            span,
            id,
        })))
    }

    fn wgsl_function(&mut self, attributes: Vec<Attribute>) -> Parsed<Item> {
        let start = self.span();
        self.position += 1;
        let name = self.name()?;
        self.expect("(")?;
        let parameters = self.separated(")", Self::wgsl_field)?;
        let mut returns = TypeExpr::Named(Path::plain("void".into()));
        if self.eat("->") {
            self.wgsl_attributes()?;
            returns = self.base_type()?;
        }
        let body = self.body()?;
        Ok(Item::Function(Rc::new(Function {
            name,
            template: Vec::new(),
            specialises: Vec::new(),
            parameters,
            returns,
            qualifiers: Qualifiers::default(),
            attributes,
            body,
            span: self.span_from(start),
        })))
    }
}
