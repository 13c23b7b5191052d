//! Gives names their values, and keeps a list of those that the text leaves open.

use std::ops::Range;

use super::bindings::{Binding, Bindings, Qualifier, Reach, Source};
use super::preprocess::{Code, spelled};
use super::reader::split_arguments;
use super::{Answers, Need};
use crate::syntax::constant::{Dialect, EvalError, Evaluated, Number, Scope, Value, evaluate};
use crate::syntax::expr::{Expr, Node, Scalar, scalar_type};
use crate::syntax::parser::{SyntaxError, parse, parse_prefix};
use crate::syntax::token::{Kind, Token};
use crate::syntax::typed;

/// How many names may lead on to other names, and how many tokens one finding may read in all.
const MAX_DEPTH: usize = 12;
const MAX_WORK: usize = 20_000;
/// Looking through this many bindings counts as reading a token.
const BINDINGS_PER_TOKEN: usize = 16;
/// More definitions than this are not compared. The name is asked for.
const MOST_CANDIDATES: usize = 8;

pub struct Resolver<'a> {
    pub code: &'a Code<'a>,
    bindings: &'a Bindings<'a>,
    answers: &'a Answers,
    pub needs: Vec<Need>,
    /// The token ranges that were read.
    pub visited: Vec<Range<usize>>,
    pub is_exhausted: bool,
    /// Where the expression in hand stands.
    position: usize,
    open: Vec<usize>,
    parameters: Vec<(&'a str, Value)>,
    work: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(code: &'a Code<'a>, bindings: &'a Bindings<'a>, answers: &'a Answers) -> Self {
        Self {
            code,
            bindings,
            answers,
            needs: code.deciding.clone(),
            visited: Vec::new(),
            is_exhausted: false,
            position: 0,
            open: Vec::new(),
            parameters: Vec::new(),
            work: 0,
        }
    }

    pub fn is_missing_names(&self) -> bool {
        self.needs.iter().any(|need| !need.is_default && self.answer(&need.name).is_none())
    }

    fn answer(&self, name: &str) -> Option<Value> {
        let sizes =
            typed::sizes(&self.answers.iter().find(|(answered, _)| answered == name)?.1).ok()?;
        let mut numbers: Vec<Number> =
            sizes.values.iter().map(|&value| Number::integer(value.into())).collect();
        if sizes.is_tuple { Some(Value::Vector(numbers)) } else { numbers.pop().map(Value::Scalar) }
    }

    fn note(&mut self, need: Need) {
        if self.needs.iter().all(|known| known.name != need.name) {
            self.needs.push(need);
        }
    }

    /// Until it is answered a stand-in lets the rest be read, so that all is asked at once.
    pub fn ask(&mut self, name: &str, choices: Vec<String>) -> Value {
        let answer = self.answer(name);
        self.note(Need { name: name.to_owned(), choices, is_default: answer.is_some() });
        answer.unwrap_or(Value::Scalar(Number::integer(2)))
    }

    fn spend(&mut self, work: usize) -> Result<(), EvalError> {
        self.work += work;
        self.is_exhausted |= self.work > MAX_WORK || self.open.len() > MAX_DEPTH;
        if self.is_exhausted { Err(EvalError::TooLarge) } else { Ok(()) }
    }

    fn unreadable(&mut self, error: SyntaxError, at: usize) -> EvalError {
        self.is_exhausted |= matches!(error, SyntaxError::TooLong | SyntaxError::TooDeep);
        EvalError::Unsupported(self.code.tokens.get(at).map_or(0..0, Token::span))
    }

    pub fn range(&mut self, range: Range<usize>, dialect: Dialect) -> Evaluated {
        let expr = parse(&self.code.tokens[range.clone()])
            .map_err(|error| self.unreadable(error, range.start))?;
        self.expression(&expr, range, dialect)
    }

    fn expression(&mut self, expr: &Expr, range: Range<usize>, dialect: Dialect) -> Evaluated {
        self.spend(range.len())?;
        let notes = &self.code.notes;
        let first = notes.partition_point(|(position, _)| *position < range.start);
        for (_, need) in notes[first..].iter().take_while(|(position, _)| *position < range.end) {
            let is_default = need.is_default || self.answer(&need.name).is_some();
            self.note(Need { is_default, ..need.clone() });
        }
        let outer = std::mem::replace(&mut self.position, range.start);
        self.visited.push(range);
        let value = evaluate(expr, dialect, self);
        self.position = outer;
        value
    }

    /// The expression that starts at a token, which has to be all of its statement.
    fn statement(&mut self, start: usize) -> Result<(Expr<'a>, Range<usize>), EvalError> {
        let tokens = self.code.tokens.get(start..).unwrap_or_default();
        let (expr, used) = parse_prefix(tokens).map_err(|error| self.unreadable(error, start))?;
        match tokens.get(used) {
            Some(next)
                if !next.begins_line && !matches!(next.text, ";" | "," | ")" | "}" | "`") =>
            {
                Err(EvalError::Unsupported(next.span()))
            }
            _ => Ok((expr, start..start + used)),
        }
    }

    fn binding(&mut self, binding: &Binding, dialect: Dialect) -> Evaluated {
        let (expr, range) = match binding.source {
            Source::Value(start) => self.statement(start)?,
            Source::Constructed(type_at) => {
                // Without its name, `dim3 block(8, 8)` is a call of its type.
                let (mut expr, range) = self.statement(binding.at)?;
                if let Node::Call(callee, _) = &mut expr.node {
                    callee.node = Node::Name(self.code.tokens[type_at].text);
                }
                (expr, range)
            }
            _ => return Err(EvalError::Unsupported(0..0)),
        };
        self.open.push(binding.at);
        let parameters = std::mem::take(&mut self.parameters);
        let value = self.expression(&expr, range, dialect);
        self.parameters = parameters;
        self.open.pop();
        Ok(match converted(value?, binding.declared) {
            Value::Scalar(x) if binding.is_dim3 => {
                Value::Vector(vec![x, Number::integer(1), Number::integer(1)])
            }
            value => value,
        })
    }

    fn shown(&mut self, binding: &Binding) -> Option<String> {
        let Source::Value(start) = binding.source else { return None };
        let (_, range) = self.statement(start).ok()?;
        Some(spelled(&self.code.tokens[range]))
    }

    /// `None` if the text says nothing about the name.
    fn named(
        &mut self,
        name: &str,
        qualifier: Qualifier,
        path: &str,
        dialect: Dialect,
    ) -> Option<Evaluated> {
        let mut candidates = self.bindings.candidates(name, self.position, qualifier);
        if let Err(error) = self.spend(1 + self.bindings.all(name).len() / BINDINGS_PER_TOKEN) {
            return Some(Err(error));
        }
        let declared = candidates.iter().find_map(|binding| binding.declared);
        let is_open = |binding: &Binding| self.open.contains(&binding.at);
        // `SetDefine("N", N)` names a host constant. Elsewhere, a name that needs itself changes.
        let is_circular =
            candidates.iter().any(|binding| is_open(binding) && binding.reach != Reach::FromHost);
        candidates.retain(|binding| {
            !is_open(binding) && !matches!(binding.source, Source::Unset | Source::Function(_))
        });
        if candidates.is_empty() && declared.is_none() && !is_circular {
            return None;
        }
        let is_default = matches!(candidates[..], [only] if only.is_default);
        let is_settled = !is_circular
            && candidates.iter().any(|binding| binding.settles(self.position, qualifier))
            && candidates.len() <= MOST_CANDIDATES
            && !(is_default && self.answer(path).is_some());
        if is_settled && let Some(value) = self.agreed(&candidates, dialect) {
            if is_default {
                let choices = self.shown(candidates[0]).into_iter().collect();
                self.note(Need { name: path.to_owned(), choices, is_default });
            }
            return Some(Ok(converted(value, declared)));
        }
        let choices = candidates
            .iter()
            .take(MOST_CANDIDATES)
            .filter_map(|binding| self.shown(binding))
            .collect();
        Some(self.spend(0).map(|()| converted(self.ask(path, choices), declared)))
    }

    /// The value that all the candidates give. A failure leaves no questions behind.
    fn agreed(&mut self, candidates: &[&Binding], dialect: Dialect) -> Option<Value> {
        let asked = self.needs.len();
        let values: Option<Vec<Value>> =
            candidates.iter().map(|binding| self.binding(binding, dialect).ok()).collect();
        // Stand-ins would agree with each other, whatever they stand for.
        let is_comparable =
            candidates.len() == 1 || self.needs[asked..].iter().all(|need| need.is_default);
        let agreed =
            values.filter(|values| is_comparable && values.iter().all(|value| *value == values[0]));
        let agreed = agreed.and_then(|mut values| values.pop());
        if agreed.is_none() {
            self.needs.truncate(asked);
        }
        agreed
    }

    /// The bindings of a path's last name, within the class or namespace that it names, if any.
    fn owned(&mut self, path: &Expr) -> Vec<&'a Binding<'a>> {
        let is_owned = |binding: &&Binding| match (qualifier(path), &binding.reach) {
            (Qualifier::Owner(wanted), Reach::Declared(_, owner)) => *owner == Some(wanted),
            (qualifier, _) => qualifier == Qualifier::None,
        };
        let all = self.bindings.all(path.last_name().unwrap_or_default());
        let is_affordable = self.spend(all.len() / BINDINGS_PER_TOKEN).is_ok();
        if is_affordable { all.iter().filter(is_owned).collect() } else { Vec::new() }
    }

    /// A function's parameters, and where its one result starts.
    fn function(&self, open: usize) -> Option<(Vec<Parameter<'a>>, usize)> {
        let tokens = &self.code.tokens;
        let (ranges, end) = split_arguments(tokens, open + 1, ")")?;
        let parameter = |range: Range<usize>| {
            let words = &tokens[range];
            let name = words
                .iter()
                .take_while(|word| word.text != ":")
                .filter(|word| word.kind == Kind::Name)
                .last()?;
            Some((name.text, words.iter().find_map(|word| scalar_type(word.text))))
        };
        let body = (end..tokens.len().min(end + 6))
            .find(|&at| matches!(tokens[at].text, "{" | "=>" | ";"))?;
        let returns = tokens[body].text == "{" && tokens.get(body + 1)?.text == "return";
        let start =
            (returns || tokens[body].text == "=>").then_some(body + 1 + usize::from(returns))?;
        Some((ranges.into_iter().map(parameter).collect::<Option<_>>()?, start))
    }
}

/// A name, and its type where that is a scalar one.
type Parameter<'a> = (&'a str, Option<Scalar>);

fn qualifier<'a>(path: &Expr<'a>) -> Qualifier<'a> {
    let (Node::Member(base, _) | Node::Scoped(base, _)) = &path.node else {
        return Qualifier::None;
    };
    match base.last_name().unwrap_or_default() {
        "this" | "self" | "Self" => Qualifier::This,
        owner => Qualifier::Owner(owner),
    }
}

fn converted(value: Value, declared: Option<Scalar>) -> Value {
    // `int n{8}` and `size_t global[] = {96}` both hold one number.
    let value = match value {
        Value::Vector(mut numbers) if numbers.len() == 1 => Value::Scalar(numbers.remove(0)),
        other => other,
    };
    match declared {
        Some(Scalar::Integer) => value.map(&Number::to_integer),
        Some(Scalar::Real) => value.map(&Number::to_real),
        None => value,
    }
}

impl Scope for Resolver<'_> {
    fn lookup(&mut self, expr: &Expr, dialect: Dialect) -> Option<Evaluated> {
        let path = expr.path()?;
        if let Some((_, value)) = self.parameters.iter().find(|(name, _)| *name == path) {
            return Some(Ok(value.clone()));
        }
        let is_doubtful_macro = self.needs.iter().any(|need| {
            need.name == path && self.code.notes.iter().any(|(_, noted)| noted.name == path)
        });
        let found = match &expr.node {
            _ if is_doubtful_macro => None,
            Node::Name(name) | Node::Scoped(_, name) => {
                self.named(name, qualifier(expr), &path, dialect)
            }
            Node::Member(_, name)
                if qualifier(expr) == Qualifier::This || !self.owned(expr).is_empty() =>
            {
                self.named(name, qualifier(expr), &path, dialect)
            }
            // A vector that the text defines is taken apart. Anything else is asked for by its path.
            Node::Member(base, _) => {
                let asked = self.needs.len();
                let is_vector = matches!(evaluate(base, dialect, self), Ok(Value::Vector(_)));
                if is_vector {
                    return None;
                }
                self.needs.truncate(asked);
                None
            }
            Node::Call(callee, _) if matches!(callee.last_name(), Some("ceil" | "floor")) => {
                return None;
            }
            Node::Call(callee, _) => self.call(callee, &[], dialect).filter(Result::is_ok),
            _ => None,
        };
        Some(found.unwrap_or_else(|| self.spend(1).map(|()| self.ask(&path, Vec::new()))))
    }

    fn call(&mut self, callee: &Expr, values: &[Value], dialect: Dialect) -> Option<Evaluated> {
        let unreadable = || EvalError::Unsupported(callee.span.clone());
        let candidates = self.owned(callee);
        if self.is_exhausted {
            return Some(Err(EvalError::TooLarge));
        }
        let open = |binding: &&Binding| match binding.source {
            Source::Function(open) => Some(open),
            // `const divUp = (a, b) => …`
            Source::Value(start) => {
                self.code.tokens.get(start).filter(|token| token.text == "(").map(|_| start)
            }
            _ => None,
        };
        let [open, others @ ..] = &candidates.iter().filter_map(open).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        // The text's own helper outranks the usual meaning of its name, even if it cannot be read.
        let function = self
            .function(*open)
            .filter(|(parameters, _)| others.is_empty() && parameters.len() == values.len());
        let Some((parameters, start)) = function else { return Some(Err(unreadable())) };
        let bound = parameters
            .iter()
            .zip(values)
            .map(|(&(name, declared), value)| (name, converted(value.clone(), declared)));
        let outer = std::mem::replace(&mut self.parameters, bound.collect());
        self.open.push(*open);
        let result =
            self.statement(start).and_then(|(expr, range)| self.expression(&expr, range, dialect));
        self.open.pop();
        self.parameters = outer;
        Some(result.map(|value| converted(value, candidates[0].declared)))
    }
}
