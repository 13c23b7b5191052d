//! Reads expressions in one file, and keeps a list of the names that the text leaves open.

use std::ops::Range;

use threadgrid_model::format::joined;

use super::evaluate::{Scope, Term, Terms, axis_named, convert, evaluate, is_method, unreadable};
use super::found::{Answers, Need, Trouble};
use super::language::{HostLanguage, is_vector_type, scalar_type};
use super::mention::Declaration;
use super::names::Binding;
use super::text::{HostText, LONGEST};
use crate::scalar::Scalar;
use crate::syntax::ast::{Expr, ExprKind, Prefix};
use crate::syntax::macros::Macros;
use crate::syntax::preprocess::spelled;
use crate::syntax::token::Token;

/// How many names may lead on to other names, and how many tokens one launch may read in all.
const MOST_DEPTH: usize = 12;
const MOST_TOKENS: usize = 4000;
/// How many mentions of names may be looked at in one file.
const MOST_EFFORT: usize = 3_000_000;

pub struct Reader<'a> {
    pub host: &'a HostText<'a>,
    pub language: HostLanguage,
    answers: &'a Answers,
    pub needs: Vec<Need>,
    /// The tokens that were read.
    pub visited: Vec<Range<usize>>,
    /// Where the expression in hand stands, and the arguments of the helper that it is in.
    position: usize,
    parameters: Vec<(&'a str, Vec<Term>)>,
    depth: usize,
    tokens_read: usize,
}

impl<'a> Reader<'a> {
    pub fn new(
        host: &'a HostText<'a>,
        language: HostLanguage,
        answers: &'a Answers,
        position: usize,
    ) -> Self {
        Self {
            host,
            language: if host.is_python { HostLanguage::JavaScript } else { language },
            answers,
            needs: Vec::new(),
            visited: Vec::new(),
            position,
            parameters: Vec::new(),
            depth: 0,
            tokens_read: 0,
        }
    }

    pub fn is_missing_names(&self) -> bool {
        self.needs.iter().any(|need| need.value.is_none())
    }

    pub fn read(&mut self, range: Range<usize>) -> Terms {
        self.read_tokens(self.host.tokens[range.clone()].to_vec(), range)
    }

    /// Reads arguments as one list, in which they may be labelled.
    pub fn read_list(&mut self, range: Range<usize>) -> Terms {
        let inside = &self.host.tokens[range.clone()];
        let bracket = |sign: &str| inside.first().map(|token| token.reworded(sign));
        let list = bracket("{").into_iter().chain(inside.iter().cloned()).chain(bracket("}"));
        self.read_tokens(list.collect(), range)
    }

    fn read_tokens(&mut self, tokens: Vec<Token>, range: Range<usize>) -> Terms {
        let outer = std::mem::replace(&mut self.position, range.start);
        self.depth += 1;
        let terms = self.expanded(tokens).and_then(|tokens| {
            let expr = self.language.parse(&tokens).map_err(|_| unreadable())?;
            evaluate(&expr, self.language, self)
        });
        self.depth -= 1;
        self.position = outer;
        self.visited.push(range.clone());
        terms.map_err(|trouble| match trouble {
            Trouble::Unreadable(_) => Trouble::Unreadable(self.host.source(range)),
            other => other,
        })
    }

    /// With the macros that are certain. A variable of the same name shows that a macro belongs to
    /// other code, pasted into the same box.
    fn expanded(&mut self, mut tokens: Vec<Token>) -> Result<Vec<Token>, Trouble> {
        let mut macros = Macros::default();
        let mut names: Vec<&Token> = tokens.iter().collect();
        while let Some(name) = names.pop() {
            let Some([first, others @ ..]) = self.host.macros.get(&name.text).map(Vec::as_slice)
            else {
                continue;
            };
            let is_agreed =
                others.iter().all(|other| spelled(&other.tokens) == spelled(&first.tokens));
            let is_function =
                first.tokens[1].is("(") && first.tokens[1].span.start == first.tokens[0].span.end;
            let is_certain = is_agreed && (is_function || !first.is_conditional);
            if is_certain
                && !macros.is_defined(&name.text)
                && matches!(
                    self.host.binding(&name.text, None, self.position, self.language),
                    Binding::Undeclared
                )
            {
                self.spend(first.tokens.len())?;
                macros.define(&first.tokens[0], &first.tokens[1..]).map_err(|_| unreadable())?;
                names.extend(&first.tokens[1..]);
            }
        }
        macros.allow_only(MOST_TOKENS);
        tokens = macros.expand(tokens).map_err(|_| Trouble::TooComplex)?;
        self.spend(tokens.len())?;
        if tokens.len() > LONGEST { Err(Trouble::TooComplex) } else { Ok(tokens) }
    }

    fn spend(&mut self, tokens: usize) -> Result<(), Trouble> {
        self.tokens_read += tokens;
        let is_spent = self.tokens_read > MOST_TOKENS || self.host.effort.get() > MOST_EFFORT;
        if is_spent || self.depth > MOST_DEPTH { Err(Trouble::TooComplex) } else { Ok(()) }
    }

    /// Until it is answered a stand-in lets the rest be read, so that all is asked at once.
    fn ask(&mut self, name: &str, default: Option<Vec<Term>>, choices: Vec<String>) -> Vec<Term> {
        let answer = self
            .answers
            .get(name)
            .map(|numbers| numbers.iter().copied().map(Term::whole).collect());
        let terms: Option<Vec<Term>> = answer.or(default);
        let text = |terms: &Vec<Term>| {
            joined(&terms.iter().map(|term| term.value.text()).collect::<Vec<_>>(), ", ")
        };
        if self.needs.iter().all(|need| need.name != name) {
            self.needs.push(Need {
                name: name.to_owned(),
                value: terms.as_ref().map(text),
                choices,
            });
        }
        terms.unwrap_or_else(|| vec![Term::whole(2)])
    }

    /// Tries a reading, and leaves no questions behind unless `is_kept` likes the outcome.
    pub fn attempt(
        &mut self,
        read: impl FnOnce(&mut Self) -> Terms,
        is_kept: fn(&Terms) -> bool,
    ) -> Option<Terms> {
        let asked = self.needs.len();
        let terms = Some(read(self)).filter(is_kept);
        if terms.is_none() {
            self.needs.truncate(asked);
        }
        terms
    }

    /// What an expression comes to, if that takes no question.
    pub fn certain(&mut self, read: impl FnOnce(&mut Self) -> Terms) -> Option<Vec<Term>> {
        let outer = std::mem::take(&mut self.needs);
        let terms = read(self).ok().filter(|_| !self.is_missing_names());
        self.needs = outer;
        terms
    }

    fn choices(&mut self, values: Vec<Range<usize>>) -> Vec<String> {
        let numbers = values.into_iter().filter_map(|range| {
            // One of them may well be `n + 1`.
            let terms = if self.depth > MOST_DEPTH / 2 {
                None
            } else {
                self.certain(|reader| reader.read(range))
            };
            Some(joined(&terms?.iter().map(Term::integer).collect::<Vec<_>>(), ", "))
        });
        numbers.collect()
    }

    /// None if the text says nothing about it.
    pub fn variable(&mut self, path: &str, name: &str, owner: Option<&str>) -> Option<Terms> {
        if let Err(trouble) = self.spend(1) {
            return Some(Err(trouble));
        }
        let (terms, type_name) = match self.host.binding(name, owner, self.position, self.language)
        {
            Binding::Undeclared => {
                (self.conditional_macro(name).filter(|_| owner.is_none())?, None)
            }
            Binding::Open { choices, type_name, .. } => {
                let is_asked =
                    self.needs.iter().any(|need| need.name == path) || self.depth > MOST_DEPTH / 2;
                let plain = choices.into_iter().filter(|range| {
                    !is_asked && !range.clone().any(|at| self.host.text(at) == name)
                });
                let choices = self.choices(plain.collect());
                (self.ask(path, None, choices), type_name)
            }
            Binding::Certain { declaration, is_default } => {
                let is_readable = |terms: &Terms| !matches!(terms, Err(Trouble::Unreadable(_)));
                let terms = match self.attempt(|reader| reader.declared(&declaration), is_readable)
                {
                    Some(Ok(terms)) if is_default && !self.is_missing_names() => {
                        self.ask(path, Some(terms), Vec::new())
                    }
                    Some(Ok(terms)) => terms,
                    Some(trouble) => return Some(trouble),
                    None => self.ask(path, None, Vec::new()),
                };
                (terms, Some(declaration.type_name))
            }
        };
        let terms = convert(type_name.map_or("", |at| self.host.type_named(at)), terms);
        Some(terms.map(|terms| named(terms, path)))
    }

    fn declared(&mut self, declaration: &Declaration) -> Terms {
        let start = declaration.value.ok_or_else(unreadable)?;
        let outer = std::mem::take(&mut self.parameters);
        let terms = if declaration.is_constructed {
            self.read_list(self.host.inside(Some(start)))
        } else {
            self.read(self.host.expression(start))
        };
        self.parameters = outer;
        // In Swift, `let d: Double = 1000 / 16` keeps its fraction.
        let is_real =
            scalar_type(self.host.text(declaration.type_name)).is_some_and(Scalar::is_float);
        let is_divided = || self.host.expression(start).any(|at| self.host.text(at) == "/");
        if self.language == HostLanguage::Swift && is_real && is_divided() {
            return terms.and_then(|terms| {
                terms[0].value.num.is_float().then_some(terms).ok_or_else(unreadable)
            });
        }
        terms
    }

    /// One definition under an `#if` is a default, and several are choices.
    fn conditional_macro(&mut self, name: &str) -> Option<Vec<Term>> {
        let bodies = self.host.macros.get(name)?.iter().map(|definition| &definition.tokens[1..]);
        let choices: Vec<String> = bodies.take(8).map(spelled).collect();
        let default = match &choices[..] {
            [only] => {
                only.trim_matches(['(', ')']).parse().ok().map(|number| vec![Term::whole(number)])
            }
            _ => None,
        };
        Some(self.ask(name, default, choices))
    }

    /// Whether `owner.x` is to be taken apart, and not asked for by its own name.
    fn is_vector(&mut self, owner: &Expr) -> bool {
        let ExprKind::Path(path) = &owner.kind else { return true };
        if self.parameters.iter().any(|(name, _)| **name == *path.name) {
            return true;
        }
        match self.host.binding(
            path.last(),
            path.name.rsplit("::").nth(1),
            self.position,
            self.language,
        ) {
            Binding::Open { type_name, .. } => {
                type_name.is_some_and(|at| is_vector_type(self.host.text(at)))
            }
            Binding::Certain { declaration, .. } => {
                let is_vector = is_vector_type(self.host.text(declaration.type_name));
                let asked = self.needs.len();
                let has_axes =
                    is_vector || self.declared(&declaration).is_ok_and(|terms| terms.len() > 1);
                self.needs.truncate(asked);
                has_axes
            }
            Binding::Undeclared => false,
        }
    }
}

fn named(terms: Vec<Term>, path: &str) -> Vec<Term> {
    terms
        .into_iter()
        .enumerate()
        .map(|(axis, term)| term.named(&format!("{path} {axis}")))
        .collect()
}

/// The text of `size.x`, `View::Width` or `image->width()`.
fn path_of(expr: &Expr) -> Option<String> {
    Some(match &expr.kind {
        ExprKind::Path(path) => path.name.to_string(),
        ExprKind::Prefix(Prefix::Dereference, pointer) => path_of(pointer)?,
        ExprKind::Member(owner, name) => format!("{}.{name}", path_of(owner)?),
        ExprKind::Call(path, arguments) if arguments.is_empty() => format!("{}()", path.name),
        ExprKind::Method(owner, method, arguments)
            if arguments.is_empty() && !is_method(&method.name, 0) =>
        {
            format!("{}.{}()", path_of(owner)?, method.name)
        }
        _ => return None,
    })
}

impl Scope for Reader<'_> {
    fn name(&mut self, expr: &Expr) -> Option<Terms> {
        let (ExprKind::Member(owner, _) | ExprKind::Index(owner, _)) = &expr.kind else {
            return Some(self.path(&path_of(expr)?));
        };
        let is_component =
            !matches!(&expr.kind, ExprKind::Member(_, name) if axis_named(name).is_none());
        let is_plain = matches!(owner.kind, ExprKind::Path(_)) || path_of(owner).is_none();
        if is_component && is_plain && self.is_vector(owner) {
            return None;
        }
        match &expr.kind {
            ExprKind::Index(owner, index) if let ExprKind::Number(position) = &index.kind => {
                Some(self.path(&format!("{}[{position}]", path_of(owner)?)))
            }
            _ => Some(self.path(&path_of(expr)?)),
        }
    }

    fn call(&mut self, path: &str, arguments: &[Vec<Term>]) -> Option<Terms> {
        let host = self.host;
        let mut words = path.rsplit("::");
        let helper = host.helper(words.next()?, words.next())?;
        let Some(helper) = helper.filter(|helper| helper.parameters.len() == arguments.len())
        else {
            return Some(Err(unreadable()));
        };
        let mut bound = Vec::new();
        for (range, value) in helper.parameters.into_iter().zip(arguments) {
            let words = range.map(|at| host.text(at));
            let name = words.clone().take_while(|word| !matches!(*word, ":" | "=")).last()?;
            let type_name = words.into_iter().find(|word| scalar_type(word).is_some());
            match convert(type_name.unwrap_or_default(), value.clone()) {
                Ok(terms) => bound.push((name, named(terms, name))),
                trouble => return Some(trouble),
            }
        }
        let outer = std::mem::replace(&mut self.parameters, bound);
        let result = self.read(helper.body);
        self.parameters = outer;
        Some(result.and_then(|terms| convert(host.type_named(helper.returns), terms)))
    }
}

impl Reader<'_> {
    fn path(&mut self, path: &str) -> Terms {
        if let Some((_, terms)) = self.parameters.iter().find(|(name, _)| *name == path) {
            return Ok(terms.clone());
        }
        let mut words = path.rsplit(['.', ':']).filter(|word| !word.is_empty());
        let (name, owner) = (words.next().unwrap_or_default(), words.next());
        let found = match name {
            "kGolden2DGroupSize" => Some(Ok(vec![Term::whole(8)])),
            _ if name.ends_with("()") => {
                let function = path.trim_suffix("()").replace('.', "::");
                self.attempt(
                    |reader| reader.call(&function, &[]).unwrap_or(Err(unreadable())),
                    Result::is_ok,
                )
            }
            _ => self.variable(path, name, owner),
        };
        found.unwrap_or_else(|| Ok(named(self.ask(path, None, Vec::new()), path)))
    }
}
