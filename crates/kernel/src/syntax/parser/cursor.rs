//! The parser's place among the tokens.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::error::{CodeError, CodeProblem, Wanted};
use crate::limits::Limit;
use crate::syntax::ast::{Expr, ExprKind, NodeId, Struct};
use crate::syntax::grammar::{Grammar, is_keyword};
use crate::syntax::token::{Name, Span, Token, TokenKind};

pub type Parsed<T> = Result<T, CodeError>;

pub struct Parser {
    pub(super) tokens: Vec<Token>,
    pub(super) position: usize,
    pub(super) grammar: Grammar,
    /// The types and the templates that the text has declared so far.
    pub(super) types: HashSet<Name>,
    pub(super) templates: HashSet<Name>,
    /// The variables in scope that have a type's name, such as `int half`.
    pub(super) hidden_types: Vec<Name>,
    /// For a struct that inherits from one of them.
    pub(super) structs: HashMap<Name, Rc<Struct>>,
    pub(super) scopes: Vec<(Name, Span)>,
    /// Whether a `>` ends the expression.
    pub(super) is_in_angles: bool,
    pub(super) depth: u64,
    /// For each opening bracket, the position of the one that closes it.
    closers: Vec<Option<u32>>,
    nodes: NodeId,
}

impl Parser {
    pub fn new(tokens: Vec<Token>, grammar: Grammar) -> Self {
        Self {
            closers: match_brackets(&tokens),
            tokens,
            position: 0,
            grammar,
            types: HashSet::new(),
            templates: HashSet::new(),
            hidden_types: Vec::new(),
            structs: HashMap::new(),
            scopes: Vec::new(),
            is_in_angles: false,
            depth: 0,
            nodes: 0,
        }
    }

    /// Empty past the end.
    pub(super) fn text_at(&self, position: usize) -> &str {
        self.tokens.get(position).map_or("", |token| &token.text)
    }

    pub(super) fn peek(&self, ahead: usize) -> &str {
        self.text_at(self.position + ahead)
    }

    pub(super) fn is_name_at(&self, position: usize) -> bool {
        let token = self.tokens.get(position);
        token.is_some_and(|token| token.kind == TokenKind::Name && !is_keyword(&token.text))
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.position >= self.tokens.len()
    }

    pub(super) fn is_type(&self, name: &str) -> bool {
        (self.types.contains(name) || (self.grammar.is_type)(name))
            && !self.hidden_types.iter().any(|hidden| &**hidden == name)
    }

    pub(super) fn in_scope<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.hidden_types.len();
        let parsed = parse(self);
        self.hidden_types.truncate(outer);
        parsed
    }

    pub(super) fn span(&self) -> Span {
        self.tokens.get(self.position).or(self.tokens.last()).map_or(Span::default(), |t| t.span)
    }

    pub(super) fn previous_span(&self) -> Span {
        let previous = self.position.checked_sub(1).and_then(|position| self.tokens.get(position));
        previous.map_or(self.span(), |token| token.span)
    }

    pub(super) fn span_from(&self, start: Span) -> Span {
        start.to(self.previous_span())
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek(0) == text;
        self.position += usize::from(is_next);
        is_next
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            return Ok(());
        }
        // A missing `;` belongs to the line before, not to the one where it is noticed.
        Err(CodeError {
            line: self.previous_span().line.max(1),
            ..self.expected(Wanted::Token(text.into()))
        })
    }

    pub(super) fn expected(&self, wanted: Wanted) -> CodeError {
        let found =
            self.tokens.get(self.position).map(|token| token.text.chars().take(40).collect());
        CodeError::at(self.span(), CodeProblem::Expected { wanted, found })
    }

    pub(super) fn unsupported(&self, what: &str) -> CodeError {
        CodeError::at(self.span(), CodeProblem::Unsupported(what.into()))
    }

    pub(super) fn name(&mut self) -> Parsed<Name> {
        if !self.is_name_at(self.position) {
            return Err(self.expected(Wanted::Name));
        }
        self.position += 1;
        Ok(self.tokens[self.position - 1].text.clone())
    }

    pub(super) fn closer_of(&self, position: usize) -> Option<usize> {
        self.closers.get(position).copied().flatten().map(|closer| closer as usize)
    }

    /// Passes the bracket that is next, and all that is in it.
    pub(super) fn skip_brackets(&mut self) -> Parsed<()> {
        let unclosed = || CodeError::at(self.span(), CodeProblem::Unclosed(self.peek(0).into()));
        self.position = self.closer_of(self.position).ok_or_else(unclosed)? + 1;
        Ok(())
    }

    /// Items between commas, up to and past `closer`. The last may have a comma too.
    pub(super) fn separated<T>(
        &mut self,
        closer: &str,
        item: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(self.outside_angles(&item)?);
            if !self.eat(",") {
                self.expect(closer)?;
                break;
            }
        }
        Ok(items)
    }

    pub(super) fn outside_angles<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let was_in_angles = std::mem::replace(&mut self.is_in_angles, false);
        let parsed = parse(self);
        self.is_in_angles = was_in_angles;
        parsed
    }

    pub(super) fn go_deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > Limit::Nesting.most() {
            return Err(CodeError::at(self.span(), CodeProblem::TooLarge(Limit::Nesting)));
        }
        Ok(())
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let parsed = self.go_deeper().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    pub(super) fn new_id(&mut self) -> NodeId {
        self.nodes += 1;
        self.nodes
    }

    /// An expression from `start` up to here.
    pub(super) fn node(&mut self, kind: ExprKind, start: Span) -> Expr {
        Expr { kind, span: self.span_from(start), id: self.new_id() }
    }
}

/// Each kind of bracket is matched by itself, so a stray `(` spoils no braces.
fn match_brackets(tokens: &[Token]) -> Vec<Option<u32>> {
    let mut closers = vec![None; tokens.len()];
    let mut open: [Vec<usize>; 3] = Default::default();
    for (position, token) in tokens.iter().enumerate() {
        if let Some(kind) = ["(", "[", "{"].iter().position(|opener| token.is(opener)) {
            open[kind].push(position);
        } else if let Some(kind) = [")", "]", "}"].iter().position(|closer| token.is(closer))
            && let Some(opener) = open[kind].pop()
        {
            closers[opener] = Some(position as u32);
        }
    }
    closers
}
