//! Defines and expands macros.
//!
//! With `#define TWICE(x) x + x`, the input `TWICE(N) * 2` is read from a stack. The macro's body
//! goes back onto that stack, above a marker. Until the marker comes off, `TWICE` does not expand.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::token::{Name, Span, Token, TokenKind, tokenize};
use crate::error::{CodeError, CodeProblem, Wanted};
use crate::limits::Limit;

const VARIADIC: &str = "__VA_ARGS__";

struct Macro {
    /// None unless it is written like a function.
    parameters: Option<Vec<Name>>,
    body: Vec<Token>,
}

enum Pending {
    Token(Token),
    EndOf(Name),
}

#[derive(Default)]
pub struct Macros {
    defined: HashMap<Name, Rc<Macro>>,
    expanding: HashSet<Name>,
    produced: u64,
    depth: u64,
}

impl Macros {
    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    /// Lowers the limit on what macros may produce.
    pub fn allow_only(&mut self, tokens: usize) {
        self.produced = Limit::Expansion.most() - tokens as u64;
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    /// `rest` is what follows the name in a `#define`.
    pub fn define(&mut self, name: &Token, rest: &[Token]) -> Result<(), CodeError> {
        let mut definition = Macro { parameters: None, body: rest.to_vec() };
        if rest.first().is_some_and(|open| open.is("(") && open.span.start == name.span.end) {
            let Some(close) = rest.iter().position(|token| token.is(")")) else {
                let wanted = Wanted::Token(")".into());
                return Err(CodeError::at(
                    name.span,
                    CodeProblem::Expected { wanted, found: None },
                ));
            };
            let names = rest[1..close].iter().filter(|token| !token.is(","));
            let parameters = names
                .map(|token| if token.is("...") { VARIADIC.into() } else { token.text.clone() });
            definition.parameters = Some(parameters.collect());
            definition.body.drain(..=close);
        }
        self.defined.insert(name.text.clone(), Rc::new(definition));
        Ok(())
    }

    pub fn expand(&mut self, input: Vec<Token>) -> Result<Vec<Token>, CodeError> {
        let mut output = Vec::with_capacity(input.len());
        let mut stack: Vec<Pending> = input.into_iter().rev().map(Pending::Token).collect();
        while let Some(token) = self.next(&mut stack) {
            let definition = self.defined.get(&token.text).cloned();
            let Some(definition) = definition.filter(|_| !self.expanding.contains(&token.text))
            else {
                output.push(token);
                continue;
            };
            let mut span = token.span;
            let mut arguments = Vec::new();
            if let Some(parameters) = &definition.parameters {
                if !opens_arguments(&stack) {
                    output.push(token);
                    continue;
                }
                arguments = self.arguments(&mut stack, &token, parameters, &mut span)?;
            }
            let body = self.substitute(&definition, &arguments, span)?;
            self.expanding.insert(token.text.clone());
            stack.push(Pending::EndOf(token.text));
            stack.extend(body.into_iter().rev().map(|made| Pending::Token(Token { span, ..made })));
        }
        Ok(output)
    }

    fn next(&mut self, stack: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match stack.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::EndOf(name) => self.expanding.remove(&name),
            };
        }
    }

    /// Takes the bracketed arguments off the stack, and stretches `span` over them.
    fn arguments(
        &mut self,
        stack: &mut Vec<Pending>,
        name: &Token,
        parameters: &[Name],
        span: &mut Span,
    ) -> Result<Vec<Vec<Token>>, CodeError> {
        let is_variadic = parameters.last().is_some_and(|last| &**last == VARIADIC);
        let mut arguments = Vec::new();
        let mut current = Vec::new();
        let mut depth = 0;
        self.next(stack);
        loop {
            let unclosed = || CodeError::at(name.span, CodeProblem::Unclosed("(".into()));
            let token = self.next(stack).ok_or_else(unclosed)?;
            self.spend(1, *span)?;
            *span = span.to(token.span);
            let takes_commas = is_variadic && arguments.len() + 1 == parameters.len();
            match &*token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 && !takes_commas => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(token);
        }
        if !current.is_empty() || !parameters.is_empty() {
            arguments.push(current);
        }
        if is_variadic && arguments.len() + 1 == parameters.len() {
            arguments.push(Vec::new());
        }
        if arguments.len() != parameters.len() {
            return Err(CodeError::at(
                name.span,
                CodeProblem::WrongArguments(name.text.to_string()),
            ));
        }
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        span: Span,
    ) -> Result<Vec<Token>, CodeError> {
        let argument_for = |token: &Token| {
            let parameters = definition.parameters.as_deref()?;
            Some(&arguments[parameters.iter().position(|name| *name == token.text)?])
        };
        let body = &definition.body;
        let mut output: Vec<Token> = Vec::new();
        let mut can_paste = false;
        for (position, token) in body.iter().enumerate() {
            let before = position.checked_sub(1).map_or("", |before| &*body[before].text);
            let is_pasted = before == "##" || body.get(position + 1).is_some_and(|n| n.is("##"));
            let mut made = match argument_for(token) {
                _ if token.is("##") || token.is("#") => continue,
                // No kernel computes with a string, so its text does not matter.
                Some(_) if before == "#" => {
                    vec![Token { kind: TokenKind::Text, text: "\"\"".into(), ..token.clone() }]
                }
                Some(argument) if is_pasted => argument.clone(),
                Some(argument) => self.expand_argument(argument, span)?,
                None => vec![token.clone()],
            };
            self.spend(made.len() + 1, span)?;
            let is_empty = made.is_empty();
            if before == "##"
                && can_paste
                && !is_empty
                && let Some(left) = output.pop()
            {
                let joined = format!("{}{}", left.text, made[0].text);
                self.spend(joined.len(), span)?;
                made.splice(..1, tokenize(&joined, false).unwrap_or_default());
            }
            can_paste = !is_empty || (before == "##" && can_paste);
            output.append(&mut made);
        }
        Ok(output)
    }

    fn expand_argument(&mut self, argument: &[Token], span: Span) -> Result<Vec<Token>, CodeError> {
        if self.depth == Limit::Nesting.most() {
            return Err(CodeError::at(span, CodeProblem::TooLarge(Limit::Nesting)));
        }
        self.depth += 1;
        let expanded = self.expand(argument.to_vec());
        self.depth -= 1;
        expanded
    }

    pub fn spend(&mut self, tokens: usize, span: Span) -> Result<(), CodeError> {
        self.produced += tokens as u64;
        if self.produced > Limit::Expansion.most() {
            return Err(CodeError::at(span, CodeProblem::TooLarge(Limit::Expansion)));
        }
        Ok(())
    }
}

fn opens_arguments(stack: &[Pending]) -> bool {
    let next = stack.iter().rev().find_map(|pending| match pending {
        Pending::Token(token) => Some(token),
        Pending::EndOf(_) => None,
    });
    next.is_some_and(|token| token.is("("))
}
