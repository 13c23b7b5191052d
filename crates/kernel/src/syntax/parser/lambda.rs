//! C++'s `[&](int i) { … }`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::cursor::{Parsed, Parser};
use super::declaration::Specifiers;
use crate::error::Wanted;
use crate::syntax::ast::{ExprKind, Function, Item, Lambda, Struct, TypeExpr};
use crate::syntax::token::{Name, TokenKind};

impl Parser {
    pub(super) fn lambda(&mut self) -> Parsed<ExprKind> {
        let start = self.span();
        self.expect("[")?;
        // Each name, or none for the default, with whether it is copied.
        let captures: Vec<(Option<Name>, bool)> = self.separated("]", |parser| {
            let is_copied = !parser.eat("&");
            let is_default = parser.eat("=") || matches!(parser.peek(0), "," | "]");
            Ok((if is_default { None } else { Some(parser.name()?) }, is_copied))
        })?;
        let first = self.position;
        let function = self.in_scope(|parser| {
            while parser.eat("__device__") || parser.eat("__host__") {}
            let parameters =
                if parser.eat("(") { parser.separated(")", Self::parameter)? } else { Vec::new() };
            if parser.peek(0) == "mutable" {
                return Err(parser.unsupported("mutable"));
            }
            let returns = if parser.eat("->") { parser.unnamed_type()? } else { TypeExpr::Auto };
            if parser.peek(0) != "{" {
                return Err(parser.expected(Wanted::Token("{".into())));
            }
            let Specifiers { template, qualifiers, attributes, specialises, .. } =
                Specifiers::default();
            let body = parser.outside_angles(Self::body)?;
            let (name, span) = ("operator()".into(), parser.span_from(start));
            Ok(Function {
                name,
                template,
                specialises,
                parameters,
                returns,
                qualifiers,
                attributes,
                body,
                span,
            })
        })?;
        let words =
            self.tokens[first..self.position].iter().filter(|token| token.kind == TokenKind::Name);
        let words: BTreeSet<Name> = words.map(|token| token.text.clone()).collect();
        let with_capture = |name: Name| {
            let own = captures.iter().rfind(|(own, _)| own.as_ref().is_none_or(|own| *own == name));
            (name, own.is_some_and(|&(_, is_copied)| is_copied))
        };
        let definition = Rc::new(Struct {
            name: "[…]".into(),
            span: function.span,
            members: vec![Item::Function(Rc::new(function))],
            id: self.new_id(),
            ..Struct::default()
        });
        Ok(ExprKind::Lambda(Rc::new(Lambda {
            definition,
            mentions: words.into_iter().map(with_capture).collect(),
        })))
    }
}
