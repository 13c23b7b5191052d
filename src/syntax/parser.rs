//! Parses C expressions, with the few additions that host languages make to them.

use winnow::combinator::{Infix, Postfix, Prefix, expression};
use winnow::error::{EmptyError, ErrMode};
use winnow::prelude::*;

use super::expr::{Argument, Binary, Expr, Node, Scalar, Unary, scalar_type};
use super::token::{Kind, Span, Token, text_at};

/// winnow's `expression` recurses without a limit of its own, and so does all that walks a tree.
pub const MAX_TOKENS: usize = 400;
pub const MAX_NESTING: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    Unexpected(Span),
    UnexpectedEnd,
    TooLong,
    TooDeep,
}

/// The tokens still to be read, and what the parser has to remember.
type Input<'t, 'a> = winnow::Stateful<&'t [Token<'a>], Progress>;
type Failure = ErrMode<EmptyError>;
type Parsed<T> = Result<T, Failure>;

#[derive(Debug, Default)]
struct Progress {
    nesting: usize,
    error: Option<SyntaxError>,
}

const NO_MATCH: Failure = ErrMode::Backtrack(EmptyError);
const CHOICE: i64 = 2;
const PREFIX: i64 = 24;
const POSTFIX: i64 = 26;

/// Reads the longest expression that starts the tokens, and says how many it took.
pub fn parse_prefix<'a>(tokens: &[Token<'a>]) -> Result<(Expr<'a>, usize), SyntaxError> {
    run(tokens, whole_expression)
}

pub fn parse<'a>(tokens: &[Token<'a>]) -> Result<Expr<'a>, SyntaxError> {
    let (expr, used) = parse_prefix(tokens)?;
    tokens.get(used).map_or(Ok(expr), |extra| Err(SyntaxError::Unexpected(extra.span())))
}

fn run<'t, 'a, T>(
    tokens: &'t [Token<'a>],
    parser: fn(&mut Input<'t, 'a>) -> Parsed<T>,
) -> Result<(T, usize), SyntaxError> {
    let window = &tokens[..tokens.len().min(MAX_TOKENS + 1)];
    let mut input = Input { input: window, state: Progress::default() };
    let parsed = parser(&mut input);
    let used = window.len() - input.input.len();
    match parsed {
        _ if used > MAX_TOKENS => Err(SyntaxError::TooLong),
        Ok(value) => Ok((value, used)),
        Err(_) => Err(input.state.error.take().unwrap_or_else(|| unexpected(&input))),
    }
}

fn unexpected(input: &Input) -> SyntaxError {
    input.first().map_or(SyntaxError::UnexpectedEnd, |token| SyntaxError::Unexpected(token.span()))
}

fn stop<T>(input: &mut Input, error: SyntaxError) -> Parsed<T> {
    input.state.error.get_or_insert(error);
    Err(ErrMode::Cut(EmptyError))
}

fn peek<'a>(input: &Input<'_, 'a>, ahead: usize) -> &'a str {
    text_at(input.input, ahead)
}

fn take<'a>(input: &mut Input<'_, 'a>) -> Parsed<Token<'a>> {
    let (first, rest) = input.input.split_first().ok_or(NO_MATCH)?;
    input.input = rest;
    Ok(*first)
}

fn skip(input: &mut Input, text: &str) -> bool {
    peek(input, 0) == text && take(input).is_ok()
}

fn expect<'a>(input: &mut Input<'_, 'a>, fits: &dyn Fn(&Token) -> bool) -> Parsed<Token<'a>> {
    if input.first().is_some_and(fits) { take(input) } else { stop(input, unexpected(input)) }
}

fn name<'a>(input: &mut Input<'_, 'a>) -> Parsed<Token<'a>> {
    expect(input, &|token| token.kind == Kind::Name)
}

fn close(input: &mut Input, sign: &str) -> Parsed<usize> {
    Ok(expect(input, &|token| token.text == sign)?.span().end)
}

fn whole_expression<'a>(input: &mut Input<'_, 'a>) -> Parsed<Expr<'a>> {
    above(input, 0)
}

/// An expression whose operators bind at least as tightly as `power`.
fn above<'a>(input: &mut Input<'_, 'a>, power: i64) -> Parsed<Expr<'a>> {
    if input.state.nesting > MAX_NESTING {
        return stop(input, SyntaxError::TooDeep);
    }
    input.state.nesting += 1;
    let operators = expression(operand).prefix(prefix).postfix(postfix).infix(infix);
    let parsed = operators.current_precedence_level(power).parse_next(input);
    input.state.nesting -= 1;
    parsed.or_else(|_| stop(input, unexpected(input)))
}

fn operand<'a>(input: &mut Input<'_, 'a>) -> Parsed<Expr<'a>> {
    let token = take(input)?;
    let start = token.span().start;
    let (node, end) = match (token.kind, token.text) {
        (Kind::Number, text) => (Node::Number(text), token.span().end),
        (_, "new" | "static_cast") => {
            // `new int[] {…}`, `new Vector2Int(…)` and `static_cast<int>(…)` all convert.
            let angled = skip(input, "<");
            let mut target = name(input)?;
            while angled && !skip(input, ">") {
                skip(input, "::");
                target = name(input)?;
            }
            (Node::Name(target.text), target.span().end)
        }
        (Kind::Name, text) => {
            skip_type_argument(input);
            (Node::Name(text), token.span().end)
        }
        (_, "(") => return parenthesized(input, start),
        (_, "{" | "[") => {
            let (items, end) = arguments(input, if token.text == "{" { "}" } else { "]" })?;
            (Node::List(items), end)
        }
        (_, "${") => (Node::Interpolated(Box::new(whole_expression(input)?)), close(input, "}")?),
        _ => return Err(NO_MATCH),
    };
    Ok(Expr { node, span: start..end })
}

/// The `<u32>` of `vec3<u32>(…)` or `max<uint32_t>(…)` adds nothing to a size.
fn skip_type_argument(input: &mut Input) {
    let is_integer = scalar_type(peek(input, 1)) == Some(Scalar::Integer);
    if is_integer && [peek(input, 0), peek(input, 2)] == ["<", ">"] {
        input.input = &input.input[3..];
    }
}

fn parenthesized<'a>(input: &mut Input<'_, 'a>, start: usize) -> Parsed<Expr<'a>> {
    let words = input.iter().take_while(|token| scalar_type(token.text).is_some()).count();
    if words > 0 && peek(input, words) == ")" {
        let target = input[words - 1];
        input.input = &input.input[words + 1..];
        return Ok(converted(target, above(input, PREFIX)?));
    }
    let (mut items, end) = arguments(input, ")")?;
    let node = match items.pop() {
        Some(Argument { label: None, value }) if items.is_empty() => value.node,
        last => Node::List(items.into_iter().chain(last).collect()),
    };
    Ok(Expr { node, span: start..end })
}

fn converted<'a>(target: Token<'a>, value: Expr<'a>) -> Expr<'a> {
    let (span, callee) = (value.span.clone(), Node::Name(target.text));
    let callee = Box::new(Expr { node: callee, span: target.span() });
    Expr { node: Node::Call(callee, vec![Argument { label: None, value }]), span }
}

/// Reads up to and including `closer`, and gives the offset after it.
fn arguments<'a>(input: &mut Input<'_, 'a>, closer: &str) -> Parsed<(Vec<Argument<'a>>, usize)> {
    let mut items = Vec::new();
    while peek(input, 0) != closer {
        // C's designated initializers start with a dot.
        skip(input, ".");
        let is_labelled = matches!(peek(input, 1), ":" | "=");
        let label = if is_labelled { Some(name(input)?.text) } else { None };
        if is_labelled {
            take(input)?;
        }
        items.push(Argument { label, value: whole_expression(input)? });
        if !skip(input, ",") {
            break;
        }
    }
    Ok((items, close(input, closer)?))
}

fn prefix<'t, 'a>(input: &mut Input<'t, 'a>) -> Parsed<Prefix<Input<'t, 'a>, Expr<'a>, Failure>> {
    fn apply(operator: Unary, value: Expr) -> Parsed<Expr> {
        Ok(Expr { span: value.span.clone(), node: Node::Unary(operator, Box::new(value)) })
    }
    let found = match peek(input, 0) {
        "-" => Prefix(PREFIX, |_, value| apply(Unary::Negate, value)),
        "!" => Prefix(PREFIX, |_, value| apply(Unary::Not, value)),
        "~" => Prefix(PREFIX, |_, value| apply(Unary::Invert, value)),
        // `&size` hands a call the same number.
        "+" | "&" => Prefix(PREFIX, |_, value| Ok(value)),
        _ => return Err(NO_MATCH),
    };
    take(input)?;
    Ok(found)
}

fn postfix<'t, 'a>(input: &mut Input<'t, 'a>) -> Parsed<Postfix<Input<'t, 'a>, Expr<'a>, Failure>> {
    // Where semicolons are optional, a bracket that starts a line starts something new.
    let continues = input.first().is_some_and(|token| !token.begins_line);
    match peek(input, 0) {
        "." | "->" | "::" | ".0" | ".1" | ".2" => Ok(Postfix(POSTFIX, suffix)),
        "(" | "[" | "{" if continues => Ok(Postfix(POSTFIX, suffix)),
        "as" => Ok(Postfix(PREFIX - 1, suffix)),
        "?" => Ok(Postfix(CHOICE, suffix)),
        _ => Err(NO_MATCH),
    }
}

fn suffix<'a>(input: &mut Input<'_, 'a>, base: Expr<'a>) -> Parsed<Expr<'a>> {
    let token = take(input)?;
    let (start, sign) = (base.span.start, token.text);
    let (node, end) = match sign {
        "(" | "{" => {
            let (items, end) = arguments(input, if sign == "(" { ")" } else { "}" })?;
            (Node::Call(Box::new(base), items), end)
        }
        "[" => (Node::Index(Box::new([base, whole_expression(input)?])), close(input, "]")?),
        // A field of a Rust tuple.
        ".0" | ".1" | ".2" => (Node::Member(Box::new(base), &sign[1..]), token.span().end),
        "as" => return Ok(converted(name(input)?, base)),
        "?" => {
            let yes = whole_expression(input)?;
            close(input, ":")?;
            let no = above(input, CHOICE)?;
            let end = no.span.end;
            (Node::Choice(Box::new([base, yes, no])), end)
        }
        _ => {
            let (member, base) = (name(input)?, Box::new(base));
            skip_type_argument(input);
            let join = if sign == "::" { Node::Scoped } else { Node::Member };
            (join(base, member.text), member.span().end)
        }
    };
    Ok(Expr { node, span: start..end })
}

fn infix<'t, 'a>(input: &mut Input<'t, 'a>) -> Parsed<Infix<Input<'t, 'a>, Expr<'a>, Failure>> {
    fn join<'a>(operator: Binary, left: Expr<'a>, right: Expr<'a>) -> Parsed<Expr<'a>> {
        let span = left.span.start..right.span.end;
        Ok(Expr { node: Node::Binary(operator, Box::new([left, right])), span })
    }
    // winnow takes plain functions, so each operator needs one of its own.
    macro_rules! left {
        ($power:literal, $operator:ident) => {
            Infix::Left($power, |_, left, right| join(Binary::$operator, left, right))
        };
    }
    Ok(match take(input)?.text {
        "*" | "×" => left!(22, Multiply),
        "/" => left!(22, Divide),
        "%" => left!(22, Remainder),
        "+" => left!(20, Add),
        "-" => left!(20, Subtract),
        "<<" => left!(18, ShiftLeft),
        ">>" => left!(18, ShiftRight),
        "<" => left!(16, Less),
        "<=" => left!(16, LessOrEqual),
        ">" => left!(16, Greater),
        ">=" => left!(16, GreaterOrEqual),
        "==" | "===" => left!(14, Equal),
        "!=" | "!==" => left!(14, NotEqual),
        "&" => left!(12, BitAnd),
        "^" => left!(10, BitXor),
        "|" => left!(8, BitOr),
        "&&" => left!(6, And),
        "||" => left!(4, Or),
        _ => return Err(NO_MATCH),
    })
}
