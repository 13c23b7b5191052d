//! Expressions, which are the same in all six languages.

use super::cursor::{Parsed, Parser};
use crate::arithmetic::BinaryOp;
use crate::error::{CodeError, CodeProblem, Wanted};
use crate::syntax::ast::{Argument, Expr, ExprKind, INFIX, Infix, Path, Prefix, TypeExpr};
use crate::syntax::grammar::Grammar;
use crate::syntax::literal;
use crate::syntax::token::{Span, Token, TokenKind};

impl Parser {
    /// Reads all of `tokens` as one expression.
    pub fn whole_expression(tokens: Vec<Token>, grammar: Grammar) -> Parsed<Expr> {
        let mut parser = Self::new(tokens, grammar);
        let expr = parser.expression()?;
        if !parser.is_at_end() {
            return Err(parser.expected(Wanted::Token(",".into())));
        }
        Ok(expr)
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let first = self.assignment()?;
        if self.peek(0) != "," {
            return Ok(first);
        }
        let start = first.span;
        let mut all = vec![first];
        while self.eat(",") {
            all.push(self.assignment()?);
        }
        Ok(self.node(ExprKind::Sequence(all), start))
    }

    /// An expression with no comma outside brackets.
    pub(super) fn assignment(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let start = parser.span();
            let left = parser.chain(0)?;
            if parser.grammar.is_wgsl && parser.peek(0) == "?" {
                return Err(CodeError::at(parser.span(), CodeProblem::NoConditional));
            }
            if parser.eat("?") {
                let then = parser.outside_angles(Self::expression)?;
                parser.expect(":")?;
                let parts = Box::new([left, then, parser.assignment()?]);
                return Ok(parser.node(ExprKind::Conditional(parts), start));
            }
            let op = match parser.peek(0).strip_suffix('=').map(|sign| (sign, parser.infix(sign))) {
                _ if parser.is_in_angles => return Ok(left),
                Some(("", _)) => None,
                Some((_, Some((Infix::Binary(op), _)))) => Some(op),
                _ => return Ok(left),
            };
            parser.position += 1;
            let value = Box::new(parser.assignment()?);
            Ok(parser.node(ExprKind::Assign { op, target: Box::new(left), value }, start))
        })
    }

    /// Operators that bind more tightly than `above`.
    fn chain(&mut self, above: u8) -> Parsed<Expr> {
        let start = self.span();
        let first = self.prefixed()?;
        let mut rest = Vec::new();
        while let Some((op, precedence)) = self.infix(self.peek(0)) {
            if precedence <= above || (self.is_in_angles && self.peek(0).starts_with('>')) {
                break;
            }
            self.position += 1;
            rest.push((op, self.nested(|parser| parser.chain(precedence))?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.node(ExprKind::Chain(Box::new(first), rest), start))
    }

    fn infix(&self, sign: &str) -> Option<(Infix, u8)> {
        let &(_, op, in_c) = INFIX.iter().find(|row| row.0 == sign)?;
        Some((op, (self.grammar.precedence)(op, in_c)))
    }

    fn operand(&mut self) -> Parsed<Box<Expr>> {
        self.nested(Self::prefixed).map(Box::new)
    }

    fn prefixed(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = if let Some(op) = prefix(self.peek(0)) {
            self.position += 1;
            ExprKind::Prefix(op, self.operand()?)
        } else if let Some(op) = step(self.peek(0)) {
            self.position += 1;
            ExprKind::Step { op, target: self.operand()?, is_prefix: true }
        } else if matches!(self.peek(0), "sizeof" | "alignof") {
            let is_alignment = self.peek(0) == "alignof";
            self.position += 1;
            let argument = if self.is_bracketed_type() {
                Argument::Type(self.bracketed_type()?)
            } else {
                Argument::Value(*self.operand()?)
            };
            ExprKind::SizeOf { of: Box::new(argument), is_alignment }
        } else if self.is_cast() {
            return self.cast(start);
        } else {
            let primary = self.primary()?;
            return self.nested(|parser| parser.postfixes(primary, start));
        };
        Ok(self.node(kind, start))
    }

    fn cast(&mut self, start: Span) -> Parsed<Expr> {
        let is_vector =
            self.peek(2) == ")" && self.peek(1).ends_with(|last: char| last.is_ascii_digit());
        let ty = self.bracketed_type()?;
        if !(self.grammar.has_vector_literals && is_vector && self.peek(0) == "(") {
            let cast = ExprKind::Cast(ty, self.operand()?);
            return Ok(self.node(cast, start));
        }
        // In `(int2)(a, b).yx`, the swizzle is the vector's.
        let literal = ExprKind::Cast(ty, Box::new(self.primary()?));
        let literal = self.node(literal, start);
        self.nested(|parser| parser.postfixes(literal, start))
    }

    fn postfixes(&mut self, mut expr: Expr, start: Span) -> Parsed<Expr> {
        loop {
            let kind = if self.eat("[") {
                let index = self.outside_angles(Self::expression)?;
                self.expect("]")?;
                ExprKind::Index(Box::new(expr), Box::new(index))
            } else if matches!(expr.kind, ExprKind::Lambda(_)) && self.eat("(") {
                ExprKind::Method(
                    Box::new(expr),
                    Path::plain("operator()".into()),
                    self.call_arguments()?,
                )
            } else if self.eat(".") {
                self.member(expr)?
            } else if self.eat("->") {
                let owner = self.node(ExprKind::Prefix(Prefix::Dereference, Box::new(expr)), start);
                self.member(owner)?
            } else if let Some(op) = step(self.peek(0)) {
                self.position += 1;
                ExprKind::Step { op, target: Box::new(expr), is_prefix: false }
            } else {
                return Ok(expr);
            };
            self.go_deeper()?;
            expr = self.node(kind, start);
        }
    }

    fn member(&mut self, owner: Expr) -> Parsed<ExprKind> {
        self.eat("template");
        let path = self.path(false)?;
        if self.eat("(") {
            return Ok(ExprKind::Method(Box::new(owner), path, self.call_arguments()?));
        }
        Ok(ExprKind::Member(Box::new(owner), path.name))
    }

    /// After the opening bracket.
    pub(super) fn call_arguments(&mut self) -> Parsed<Vec<Expr>> {
        self.separated(")", Self::assignment)
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let Some(token) = self.tokens.get(self.position).cloned() else {
            return Err(self.expected(Wanted::Expression));
        };
        let kind = match token.kind {
            TokenKind::Number => return Ok(self.number(&token)),
            TokenKind::Character => {
                self.position += 1;
                ExprKind::Number(literal::character_code(&token.text).to_string().into())
            }
            TokenKind::Text => {
                while self.peek(0).starts_with('"') {
                    self.position += 1;
                }
                ExprKind::Text
            }
            _ if self.eat("(") => {
                let inner = self.outside_angles(Self::expression)?;
                self.expect(")")?;
                return Ok(Expr { span: self.span_from(start), ..inner });
            }
            _ if !self.grammar.is_wgsl && self.eat("{") => {
                ExprKind::List(self.separated("}", Self::list_item)?)
            }
            _ if token.is("[") && !self.grammar.is_wgsl => self.lambda()?,
            _ if token.is("<") && self.text_at(self.position - 1.min(self.position)) == "<<" => {
                return Err(self.unsupported("<<<…>>>"));
            }
            _ if token.is("::") || self.is_name_at(self.position) => self.named()?,
            _ => return Err(self.expected(Wanted::Expression)),
        };
        Ok(self.node(kind, start))
    }

    /// HLSL can swizzle a literal, and `1.0.xxx` comes as one token.
    fn number(&mut self, token: &Token) -> Expr {
        self.position += 1;
        match token.text.rsplit_once('.') {
            Some((digits, swizzle)) if swizzle.starts_with(['x', 'r']) => {
                let number = self.node(ExprKind::Number(digits.into()), token.span);
                self.node(ExprKind::Member(Box::new(number), swizzle.into()), token.span)
            }
            _ => self.node(ExprKind::Number(token.text.clone()), token.span),
        }
    }

    fn list_item(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if !self.eat(".") {
            return self.assignment();
        }
        let name = self.name()?;
        self.expect("=")?;
        let value = Box::new(self.assignment()?);
        Ok(self.node(ExprKind::Designated(name, value), start))
    }

    /// A variable, a call or a constructor.
    fn named(&mut self) -> Parsed<ExprKind> {
        let start = self.span();
        let mut path = self.path(false)?;
        if matches!(&*path.name, "static_cast" | "reinterpret_cast" | "const_cast")
            && let Some(Argument::Type(ty)) = path.arguments.pop()
        {
            self.expect("(")?;
            let operand = self.outside_angles(Self::expression)?;
            self.expect(")")?;
            return Ok(ExprKind::Cast(ty, Box::new(operand)));
        }
        if self.eat("(") {
            return Ok(ExprKind::Call(path, self.call_arguments()?));
        }
        if self.grammar.is_wgsl || (!self.is_type(path.last()) && path.arguments.is_empty()) {
            return Ok(ExprKind::Path(path));
        }
        let is_array = self.peek(0) == "["
            && self.closer_of(self.position).is_some_and(|closer| self.text_at(closer + 1) == "(");
        if is_array {
            // GLSL's `float[](1.0, 2.0)`.
            let ty = self.array_suffixes(TypeExpr::Named(path))?;
            self.expect("(")?;
            let list = ExprKind::List(self.call_arguments()?);
            return Ok(ExprKind::Cast(ty, Box::new(self.node(list, start))));
        }
        if self.peek(0) == "{" {
            return Ok(ExprKind::Cast(TypeExpr::Named(path), Box::new(self.primary()?)));
        }
        Ok(ExprKind::Path(path))
    }

    pub(super) fn name_node(&mut self, name: &str, span: Span) -> Expr {
        self.node(ExprKind::Path(Path::plain(name.into())), span)
    }
}

fn prefix(sign: &str) -> Option<Prefix> {
    match sign {
        "+" => Some(Prefix::Plus),
        "-" => Some(Prefix::Minus),
        "!" => Some(Prefix::Not),
        "~" => Some(Prefix::Complement),
        "*" => Some(Prefix::Dereference),
        "&" => Some(Prefix::AddressOf),
        _ => None,
    }
}

fn step(sign: &str) -> Option<BinaryOp> {
    match sign {
        "++" => Some(BinaryOp::Add),
        "--" => Some(BinaryOp::Subtract),
        _ => None,
    }
}
