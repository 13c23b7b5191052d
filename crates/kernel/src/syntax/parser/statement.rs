//! Statements. WGSL's differ from the C family's only in a few words and brackets.

use super::cursor::{Parsed, Parser};
use crate::error::{CodeError, CodeProblem, Wanted};
use crate::syntax::ast::{Case, Expr, ExprKind, Loop, Prefix, Stmt, StmtKind};
use crate::syntax::token::Span;

impl Parser {
    /// A function's body. An error inside is kept for later if the body's end can be found.
    pub(super) fn body(&mut self) -> Parsed<Result<Vec<Stmt>, CodeError>> {
        let closer = if self.peek(0) == "{" { self.closer_of(self.position) } else { None };
        match (self.block(), closer) {
            (Err(error), Some(closer)) => {
                self.position = closer + 1;
                Ok(Err(error))
            }
            (statements, _) => statements.map(Ok),
        }
    }

    fn block(&mut self) -> Parsed<Vec<Stmt>> {
        let open = self.span();
        self.expect("{")?;
        let statements = self.in_scope(|parser| parser.statements_until(&["}"], open))?;
        self.position += 1;
        Ok(statements)
    }

    fn statements_until(&mut self, enders: &[&str], open: Span) -> Parsed<Vec<Stmt>> {
        let mut statements = Vec::new();
        while !enders.contains(&self.peek(0)) {
            if self.is_at_end() {
                return Err(CodeError::at(open, CodeProblem::Unclosed("{".into())));
            }
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Parsed<Stmt> {
        let start = self.span();
        self.skip_hints()?;
        let kind = self.nested(Self::statement_kind)?;
        Ok(Stmt { kind, span: self.span_from(start) })
    }

    /// `[unroll]`, `@diagnostic(…)`, and Unreal's and Unity's macros for them, such as `UNROLL`.
    fn skip_hints(&mut self) -> Parsed<()> {
        if self.grammar.is_wgsl {
            self.wgsl_attributes()?;
        }
        while self.attribute_group(&mut Vec::new())? {}
        if self.is_name_at(self.position) && !self.peek(0).contains(char::is_lowercase) {
            let mut next = self.position + 1;
            if self.text_at(next) == "(" {
                next = self.closer_of(next).map_or(next, |closer| closer + 1);
            }
            if matches!(self.text_at(next), "for" | "while" | "do" | "if" | "switch") {
                self.position = next;
            }
        }
        Ok(())
    }

    fn statement_kind(&mut self) -> Parsed<StmtKind> {
        let start = self.span();
        let kind = match self.peek(0) {
            "{" => return self.block().map(StmtKind::Block),
            "if" => return self.branch(),
            "for" => return self.in_scope(Self::for_loop),
            "while" | "do" => return self.while_loop(),
            "loop" if self.grammar.is_wgsl => return self.wgsl_loop(),
            "switch" => return self.switch(),
            "goto" | "asm" | "__asm__" | "__asm" => return Err(self.unsupported(self.peek(0))),
            "static_assert" | "const_assert" => {
                self.position += 1;
                self.expression()?;
                StmtKind::Block(Vec::new())
            }
            "break" => {
                self.position += 1;
                if self.eat("if") { break_if(self.expression()?, start) } else { StmtKind::Break }
            }
            "continue" => {
                self.position += 1;
                StmtKind::Continue
            }
            "return" => {
                self.position += 1;
                StmtKind::Return(self.optional_expression(";")?)
            }
            _ => return self.simple_statement(),
        };
        self.expect(";")?;
        Ok(kind)
    }

    /// A declaration, an expression or nothing, with its `;`.
    fn simple_statement(&mut self) -> Parsed<StmtKind> {
        if self.grammar.is_wgsl {
            if matches!(self.peek(0), "var" | "let" | "const") {
                return Ok(StmtKind::Declare(vec![self.wgsl_variable(Vec::new())?]));
            }
            if self.peek(0) == "_" && self.peek(1) == "=" {
                self.position += 2;
            }
        } else if self.is_declaration() {
            let specifiers = self.specifiers()?;
            return self.declaration(specifiers, true).map(StmtKind::Declare);
        }
        let expr = self.optional_expression(";")?;
        self.expect(";")?;
        Ok(expr.map_or(StmtKind::Block(Vec::new()), StmtKind::Expr))
    }

    fn optional_expression(&mut self, ender: &str) -> Parsed<Option<Expr>> {
        if self.peek(0) == ender { Ok(None) } else { self.expression().map(Some) }
    }

    fn condition(&mut self) -> Parsed<Expr> {
        if self.grammar.is_wgsl {
            return self.expression();
        }
        self.expect("(")?;
        let condition = self.expression()?;
        self.expect(")")?;
        Ok(condition)
    }

    /// In WGSL it has to be in braces, which attributes may come before.
    fn controlled(&mut self) -> Parsed<Stmt> {
        if self.grammar.is_wgsl && !matches!(self.peek(0), "{" | "@") {
            self.expect("{")?;
        }
        self.statement()
    }

    fn branch(&mut self) -> Parsed<StmtKind> {
        self.position += 1;
        self.eat("constexpr");
        let condition = self.condition()?;
        let then = Box::new(self.controlled()?);
        let otherwise = match (self.eat("else"), self.peek(0)) {
            (true, "if") => Some(Box::new(self.statement()?)),
            (true, _) => Some(Box::new(self.controlled()?)),
            (false, _) => None,
        };
        Ok(StmtKind::If { condition, then, otherwise })
    }

    fn for_loop(&mut self) -> Parsed<StmtKind> {
        self.position += 1;
        self.expect("(")?;
        let span = self.span();
        let start = Some(Stmt { kind: self.simple_statement()?, span: self.span_from(span) });
        let condition = self.optional_expression(";")?;
        self.expect(";")?;
        let step = self.optional_expression(")")?;
        let step = step.map(|step| Stmt { span: step.span, kind: StmtKind::Expr(step) });
        self.expect(")")?;
        let body = self.controlled()?;
        Ok(StmtKind::Loop(Box::new(Loop { start, condition, body, step, step_sees_body: false })))
    }

    fn while_loop(&mut self) -> Parsed<StmtKind> {
        let mut condition = None;
        let mut step = None;
        let body;
        if self.eat("while") {
            condition = Some(self.condition()?);
            body = self.controlled()?;
        } else {
            self.position += 1;
            body = self.statement()?;
            self.expect("while")?;
            let goes_on = self.condition()?;
            let span = goes_on.span;
            let stops = self.node(ExprKind::Prefix(Prefix::Not, Box::new(goes_on)), span);
            step = Some(Stmt { kind: break_if(stops, span), span });
            self.expect(";")?;
        }
        Ok(StmtKind::Loop(Box::new(Loop {
            start: None,
            condition,
            body,
            step,
            step_sees_body: false,
        })))
    }

    fn wgsl_loop(&mut self) -> Parsed<StmtKind> {
        self.position += 1;
        let open = self.span();
        self.expect("{")?;
        let statements = self.statements_until(&["}", "continuing"], open)?;
        let step = if self.eat("continuing") { Some(self.statement()?) } else { None };
        self.expect("}")?;
        let body = Stmt { kind: StmtKind::Block(statements), span: self.span_from(open) };
        Ok(StmtKind::Loop(Box::new(Loop {
            start: None,
            condition: None,
            body,
            step,
            step_sees_body: true,
        })))
    }

    fn switch(&mut self) -> Parsed<StmtKind> {
        self.position += 1;
        let value = self.condition()?;
        let open = self.span();
        self.expect("{")?;
        let mut cases = Vec::new();
        while !self.eat("}") {
            cases.push(self.case(open)?);
        }
        Ok(StmtKind::Switch { value, cases })
    }

    fn case(&mut self, open: Span) -> Parsed<Case> {
        if self.peek(0) != "default" && !self.eat("case") {
            return Err(self.expected(Wanted::Token("case".into())));
        }
        let mut case = Case { values: Vec::new(), is_default: false, body: Vec::new() };
        loop {
            if self.eat("default") {
                case.is_default = true;
            } else {
                case.values.push(self.assignment()?);
            }
            if !self.eat(",") || matches!(self.peek(0), ":" | "{") {
                break;
            }
        }
        if self.grammar.is_wgsl {
            self.eat(":");
            let body = self.statement()?;
            let end = Stmt { kind: StmtKind::Break, span: body.span };
            case.body = vec![body, end];
        } else {
            self.expect(":")?;
            case.body = self.statements_until(&["case", "default", "}"], open)?;
        }
        Ok(case)
    }
}

fn break_if(condition: Expr, span: Span) -> StmtKind {
    StmtKind::If {
        condition,
        then: Box::new(Stmt { kind: StmtKind::Break, span }),
        otherwise: None,
    }
}
