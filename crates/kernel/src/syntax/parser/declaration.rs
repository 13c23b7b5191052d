//! Declarations in the C family: variables, functions and aliases, with their attributes.

use std::rc::Rc;

use super::cursor::{Parsed, Parser};
use crate::error::Wanted;
use crate::syntax::ast::{
    Argument, Attribute, Expr, ExprKind, Function, Item, Stmt, TemplateParameter, TypeExpr,
    Variable,
};
use crate::syntax::grammar::{Qualifier, Qualifiers};
use crate::syntax::token::{Name, Span, TokenKind};

/// All that stands before a declaration's type.
#[derive(Clone, Default)]
pub struct Specifiers {
    pub template: Vec<TemplateParameter>,
    pub qualifiers: Qualifiers,
    pub attributes: Vec<Attribute>,
    pub specialises: Vec<Argument>,
    pub is_union: bool,
}

impl Parser {
    /// Whether the next statement declares something.
    pub(super) fn is_declaration(&self) -> bool {
        let starters =
            ["struct", "class", "enum", "union", "typedef", "using", "decltype", "alignas"];
        if starters.contains(&self.peek(0)) || self.qualifier_at(self.position).is_some() {
            return true;
        }
        let Some((end, is_known)) = self.scan_type(self.position) else { return false };
        let (name, is_pointer) = self.scan_pointers(end);
        if !self.is_name_at(name) {
            let is_array_type = self.text_at(name) == "["
                && self.closer_of(name).is_some_and(|closer| self.is_name_at(closer + 1));
            let is_array_pointer =
                self.text_at(name) == "(" && matches!(self.text_at(name + 1), "*" | "&");
            return is_known && (is_array_type || is_array_pointer);
        }
        // Nobody writes `a * b;` to multiply.
        is_known || !is_pointer || matches!(self.text_at(name + 1), "=" | ";" | "," | "[")
    }

    pub(super) fn specifiers(&mut self) -> Parsed<Specifiers> {
        let mut specifiers = Specifiers::default();
        if self.peek(0) == "template" && self.peek(1) == "<" {
            specifiers.template = self.template_parameters()?;
        }
        self.more_specifiers(&mut specifiers, true)?;
        Ok(specifiers)
    }

    fn more_specifiers(&mut self, specifiers: &mut Specifiers, is_before_type: bool) -> Parsed<()> {
        loop {
            if let Some(qualifier) = self.qualifier_at(self.position) {
                specifiers.qualifiers = specifiers.qualifiers.with(qualifier);
                self.position += 1;
            } else if self.peek(0) == "extern" && self.peek(1).starts_with('"') {
                self.position += 2;
            } else if is_before_type && self.is_unknown_macro() {
                self.position += 1;
            } else if (!is_before_type && self.peek(0) == "[" && self.peek(1) != "[")
                || !self.attribute_group(&mut specifiers.attributes)?
            {
                return Ok(());
            }
        }
    }

    /// `FORCEINLINE float f()`: a name before a type stands for something from a missing header.
    fn is_unknown_macro(&self) -> bool {
        let word = self.peek(0);
        let is_like_macro = !word.contains(char::is_lowercase) || word.starts_with("__");
        let precedes_type = self
            .scan_type(self.position + 1)
            .is_some_and(|(end, is_known)| is_known && self.is_name_at(self.scan_pointers(end).0));
        self.is_name_at(self.position) && is_like_macro && !self.is_type(word) && precedes_type
    }

    /// Reads `[a(1)]`, `[[a, b]]`, `layout(a = 1)` or `__attribute__((a))`, if one comes next.
    pub(super) fn attribute_group(&mut self, attributes: &mut Vec<Attribute>) -> Parsed<bool> {
        match (self.peek(0), self.peek(1)) {
            ("[", _) => {}
            ("layout" | "__attribute__", "(") => self.position += 1,
            ("__align__" | "alignas", "(") => {
                attributes.push(Attribute { name: "aligned".into(), ..self.attribute()? });
                return Ok(true);
            }
            ("__launch_bounds__" | "__declspec" | "_Pragma", "(") => {
                self.position += 1;
                return self.skip_brackets().map(|()| true);
            }
            _ => return Ok(false),
        }
        let start = self.position;
        self.skip_brackets()?;
        let end = self.position;
        self.position = start + 1;
        while self.position < end {
            match self.tokens[self.position].kind {
                TokenKind::Name => attributes.push(self.attribute()?),
                _ => self.position += 1,
            }
        }
        Ok(true)
    }

    pub(super) fn attribute(&mut self) -> Parsed<Attribute> {
        let name = self.tokens.get(self.position).map(|token| token.text.clone());
        let name = name.ok_or_else(|| self.expected(Wanted::Name))?;
        self.position += 1;
        let mut arguments = Vec::new();
        if self.eat("(") {
            arguments = self.call_arguments()?;
        } else if self.eat("=") {
            arguments.push(self.assignment()?);
        }
        Ok(Attribute { name, arguments })
    }

    /// Attributes after a name, and HLSL's `: SV_GroupID`.
    fn trailing_attributes(&mut self, attributes: &mut Vec<Attribute>) -> Parsed<()> {
        loop {
            if self.peek(0) == ":" && self.is_name_at(self.position + 1) {
                self.position += 1;
                attributes.push(Attribute { name: self.name()?, arguments: Vec::new() });
                if self.peek(0) == "(" {
                    self.skip_brackets()?;
                }
            } else if !self.attribute_group(attributes)? {
                return Ok(());
            }
        }
    }

    fn template_parameters(&mut self) -> Parsed<Vec<TemplateParameter>> {
        self.position += 2;
        let mut parameters = Vec::new();
        while !self.peek(0).starts_with('>') {
            let is_type = self.eat("typename") || self.eat("class");
            let mut ty = None;
            if !is_type {
                self.eat("const");
                ty = Some(self.base_type()?);
            }
            let name = self.name().unwrap_or_default();
            if is_type {
                self.types.insert(name.clone());
            }
            let default = if self.eat("=") { Some(self.template_argument()?) } else { None };
            parameters.push(TemplateParameter { name, ty, default });
            if !self.eat(",") {
                break;
            }
        }
        self.close_angle()?;
        Ok(parameters)
    }

    /// The `*`, the name and the `[4]` around a base type. The name may be missing.
    pub(super) fn declarator(&mut self, base: TypeExpr) -> Parsed<(Option<Name>, TypeExpr)> {
        self.nested(|parser| {
            // GLSL's `float[3] a`.
            let mut ty = parser.array_suffixes(base)?;
            loop {
                if parser.eat("*") {
                    ty = TypeExpr::Pointer(Box::new(ty));
                } else if parser.eat("&") || parser.eat("&&") {
                    ty = TypeExpr::Reference(Box::new(ty));
                } else if parser.qualifier_at(parser.position).is_some() {
                    parser.position += 1;
                } else {
                    break;
                }
                parser.go_deeper()?;
            }
            if parser.peek(0) == "(" && matches!(parser.peek(1), "*" | "&") {
                return parser.array_pointer(ty);
            }
            let name = parser.declared_name()?;
            Ok((name, parser.array_suffixes(ty)?))
        })
    }

    /// `(*rows)[4]`
    fn array_pointer(&mut self, element: TypeExpr) -> Parsed<(Option<Name>, TypeExpr)> {
        let wrap = if self.peek(1) == "*" { TypeExpr::Pointer } else { TypeExpr::Reference };
        self.position += 2;
        let name = self.declared_name()?;
        self.expect(")")?;
        Ok((name, wrap(Box::new(self.array_suffixes(element)?))))
    }

    fn declared_name(&mut self) -> Parsed<Option<Name>> {
        if self.eat("operator") {
            let length = if matches!(self.peek(0), "(" | "[") { 2 } else { 1 };
            let sign: String = (0..length).map(|ahead| self.peek(ahead)).collect();
            self.position += length;
            return Ok(Some(format!("operator{sign}").into()));
        }
        if !self.is_name_at(self.position) {
            return Ok(None);
        }
        if self.peek(1) == "::" {
            return Ok(Some(self.path(false)?.name));
        }
        self.name().map(Some)
    }

    /// One whole declaration, up to and past its `;` or its body.
    pub(super) fn declaration(
        &mut self,
        mut specifiers: Specifiers,
        is_local: bool,
    ) -> Parsed<Vec<Item>> {
        let start = self.span();
        if self.eat("using") {
            return self.using();
        }
        let is_alias = self.eat("typedef");
        self.more_specifiers(&mut specifiers, true)?;
        let mut items = Vec::new();
        let base = match self.peek(0) {
            "struct" | "class" | "enum" | "union" => self.record(&specifiers, &mut items)?,
            _ => self.base_type()?,
        };
        self.more_specifiers(&mut specifiers, false)?;
        while self.peek(0) != ";" {
            let span = self.span();
            let (name, ty) = self.declarator(base.clone())?;
            let name = name.ok_or_else(|| self.expected(Wanted::Name))?;
            if is_alias {
                self.types.insert(name.clone());
                self.trailing_attributes(&mut Vec::new())?;
                items.push(Item::Alias(name, Rc::new(ty)));
            } else if !is_local && self.is_parameter_list(&ty) {
                items.extend(self.function(specifiers, ty, name, start)?);
                return Ok(items);
            } else {
                items.push(Item::Variable(Rc::new(self.variable(&specifiers, ty, name, span)?)));
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(";")?;
        Ok(items)
    }

    /// Metal's `constexpr sampler s(filter::linear);` only looks like a function.
    fn is_parameter_list(&self, ty: &TypeExpr) -> bool {
        let is_sampler = matches!(ty, TypeExpr::Named(path) if path.last() == "sampler");
        matches!(self.peek(0), "(" | "<") && !is_sampler
    }

    fn using(&mut self) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        if self.peek(1) == "=" {
            let name = self.name()?;
            self.position += 1;
            self.types.insert(name.clone());
            items.push(Item::Alias(name, Rc::new(self.unnamed_type()?)));
        } else {
            self.eat("namespace");
            self.path(false)?;
        }
        self.expect(";")?;
        Ok(items)
    }

    fn variable(
        &mut self,
        specifiers: &Specifiers,
        ty: TypeExpr,
        name: Name,
        span: Span,
    ) -> Parsed<Variable> {
        let mut attributes = specifiers.attributes.clone();
        self.trailing_attributes(&mut attributes)?;
        let mut qualifiers = specifiers.qualifiers;
        if attributes
            .iter()
            .any(|given| matches!(&*given.name, "constant_id" | "function_constant"))
        {
            qualifiers = qualifiers.with(Qualifier::Override);
        }
        let initial = self.initial_value(&ty)?;
        if self.is_type(&name) {
            self.hidden_types.push(name.clone());
        }
        Ok(Variable { name, ty, qualifiers, attributes, initial, span, id: self.new_id() })
    }

    fn initial_value(&mut self, ty: &TypeExpr) -> Parsed<Option<Expr>> {
        let start = self.span();
        if self.peek(0) == "{" || self.eat("=") {
            return self.assignment().map(Some);
        }
        if let TypeExpr::Named(path) = ty
            && self.eat("(")
        {
            let call = ExprKind::Call(path.clone(), self.call_arguments()?);
            return Ok(Some(self.node(call, start)));
        }
        Ok(None)
    }

    pub(super) fn parameter(&mut self) -> Parsed<Variable> {
        let mut specifiers = self.specifiers()?;
        self.eat("struct");
        let base = self.base_type()?;
        self.more_specifiers(&mut specifiers, false)?;
        let span = self.span();
        let (name, ty) = self.declarator(base)?;
        self.variable(&specifiers, ty, name.unwrap_or_default(), span)
    }

    /// From the parameters on. A prototype gives nothing.
    pub(super) fn function(
        &mut self,
        specifiers: Specifiers,
        returns: TypeExpr,
        name: Name,
        start: Span,
    ) -> Parsed<Option<Item>> {
        self.in_scope(|parser| parser.function_in_scope(specifiers, returns, name, start))
    }

    fn function_in_scope(
        &mut self,
        mut specifiers: Specifiers,
        returns: TypeExpr,
        name: Name,
        start: Span,
    ) -> Parsed<Option<Item>> {
        if !specifiers.template.is_empty() {
            self.templates.insert(name.clone());
        }
        let specialises = if self.peek(0) == "<" { self.template_arguments()? } else { Vec::new() };
        self.expect("(")?;
        if self.peek(1) == ")" {
            self.eat("void");
        }
        let parameters = self.separated(")", Self::parameter)?;
        while self.eat("const") || self.eat("noexcept") || self.eat("thread") {}
        let mut statements: Vec<Stmt> = Vec::new();
        if matches!(self.peek(2), "(" | "{") && matches!(returns, TypeExpr::Auto) && self.eat(":") {
            statements = self.member_initialisers()?;
        }
        self.trailing_attributes(&mut specifiers.attributes)?;
        if self.eat("=") {
            self.position += 1;
        }
        if self.eat(";") {
            return Ok(None);
        }
        let body = self.body()?.map(|body| statements.into_iter().chain(body).collect());
        let Specifiers { template, qualifiers, attributes, .. } = specifiers;
        let span = self.span_from(start);
        let function = Function {
            name,
            template,
            specialises,
            parameters,
            returns,
            qualifiers,
            attributes,
            body,
            span,
        };
        Ok(Some(Item::Function(Rc::new(function))))
    }
}
