//! Types, and the looking ahead that tells them from expressions.

use super::cursor::{Parsed, Parser};
use crate::error::Wanted;
use crate::syntax::ast::{Argument, Path, TypeExpr};
use crate::syntax::grammar::{Grammar, Qualifier};
use crate::syntax::token::{Token, TokenKind};

/// No real list of template arguments is longer. Looking further would take quadratic time.
const LONGEST_ARGUMENTS: usize = 120;

fn is_integer_word(word: &str) -> bool {
    matches!(word, "unsigned" | "signed" | "short" | "long" | "char" | "int")
}

impl Parser {
    /// A word such as `out` or `local` can name a variable too, so what follows it decides.
    pub(super) fn qualifier_at(&self, position: usize) -> Option<Qualifier> {
        if self.grammar.is_wgsl || !self.is_name_at(position) {
            return None;
        }
        let word = self.text_at(position);
        let is_reserved =
            word.starts_with("__") || matches!(word, "const" | "volatile" | "restrict");
        let next = self.tokens.get(position + 1);
        let precedes_word = next.is_some_and(|next| next.kind == TokenKind::Name);
        if is_reserved || precedes_word { self.grammar.qualifier(word) } else { None }
    }

    fn skip_qualifiers(&self, mut position: usize) -> usize {
        let last = position + LONGEST_ARGUMENTS;
        while position < last
            && (self.qualifier_at(position).is_some() || self.text_at(position) == "struct")
        {
            position += 1;
        }
        position
    }

    /// If the `<` at `open` has a `>` that could close template arguments, the position after that.
    fn angles_end(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        let mut position = open;
        for _ in 0..LONGEST_ARGUMENTS {
            match self.text_at(position) {
                "<" => depth += 1,
                ">" | ">=" => depth -= 1,
                ">>" | ">>=" => depth -= 2,
                "(" | "[" => position = self.closer_of(position)?,
                "" | ";" | "{" | "}" | ")" | "]" | "&&" | "||" | "=" | "?" | ":" => return None,
                _ => {}
            }
            position += 1;
            if depth <= 0 {
                return Some(position);
            }
        }
        None
    }

    /// Whether the name before `open` has template arguments, or is compared with something.
    fn opens_angles(&self, open: usize, is_type: bool) -> bool {
        if self.text_at(open) != "<" {
            return false;
        }
        let Some(end) = self.angles_end(open) else { return false };
        let name = self.text_at(open - 1);
        let starts_with_type = self.scan_type(open + 1).is_some_and(|(_, is_known)| is_known);
        let is_lone_word = end == open + 3;
        let is_called = self.text_at(end) == "(";
        is_type
            || self.is_type(name)
            || name.ends_with("_cast")
            || matches!(self.text_at(end), "::" | "{" | ")" | "," | ";")
            || (is_called && self.templates.contains(name))
            || (is_called && (is_lone_word || starts_with_type))
    }

    /// If a type's name could start at `position`: the position after it, and whether it is known.
    pub(super) fn scan_type(&self, position: usize) -> Option<(usize, bool)> {
        let mut position = self.skip_qualifiers(position);
        if is_integer_word(self.text_at(position)) {
            let words = (position..).take(4).take_while(|&at| is_integer_word(self.text_at(at)));
            return Some((position + words.count(), true));
        }
        for _ in 0..LONGEST_ARGUMENTS {
            if !self.is_name_at(position) {
                return None;
            }
            let is_known = self.is_type(self.text_at(position));
            position += 1;
            if self.text_at(position) == "<" {
                position = self.angles_end(position)?;
            }
            if self.text_at(position) != "::" {
                return Some((position, is_known));
            }
            position += 1;
        }
        None
    }

    /// The position after any `*`, `&` and qualifiers, and whether there was a `*` or `&`.
    pub(super) fn scan_pointers(&self, position: usize) -> (usize, bool) {
        let mut position = self.skip_qualifiers(position);
        let mut has_any = false;
        for _ in 0..LONGEST_ARGUMENTS {
            if !matches!(self.text_at(position), "*" | "&") {
                break;
            }
            has_any = true;
            position = self.skip_qualifiers(position + 1);
        }
        (position, has_any)
    }

    /// Whether `(float)`, `(Thing*)` or `(float (*)[4])` comes next.
    pub(super) fn is_bracketed_type(&self) -> bool {
        if self.grammar.is_wgsl || self.peek(0) != "(" {
            return false;
        }
        let Some((end, is_known)) = self.scan_type(self.position + 1) else { return false };
        let (end, is_pointer) = self.scan_pointers(end);
        match self.text_at(end) {
            ")" => is_known || is_pointer,
            "(" => {
                is_known
                    && matches!(self.text_at(end + 1), "*" | "&")
                    && self.text_at(end + 2) == ")"
            }
            "[" => is_known && self.closer_of(end).is_some_and(|at| self.text_at(at + 1) == ")"),
            _ => false,
        }
    }

    pub(super) fn is_cast(&self) -> bool {
        if self.grammar.is_wgsl || self.peek(0) != "(" {
            return false;
        }
        let Some(closer) = self.closer_of(self.position) else { return false };
        let Some(next) = self.tokens.get(closer + 1) else { return false };
        let is_word = self.is_name_at(closer + 1) || next.kind == TokenKind::Number;
        if self.is_bracketed_type() {
            let signs = ["(", "{", "-", "+", "!", "~", "*", "&", "++", "--", "::"];
            return is_word || next.kind == TokenKind::Character || signs.contains(&&*next.text);
        }
        // An unknown name in brackets, straight before an operand, can only be a type.
        let is_lone_name = self.scan_type(self.position + 1).is_some_and(|(end, _)| end == closer);
        is_lone_name && (is_word || next.is("("))
    }

    pub(super) fn bracketed_type(&mut self) -> Parsed<TypeExpr> {
        self.expect("(")?;
        let ty = self.outside_angles(Self::unnamed_type)?;
        self.expect(")")?;
        Ok(ty)
    }

    /// Reads all of `tokens` as one type.
    pub fn whole_type(tokens: Vec<Token>, grammar: Grammar) -> Parsed<TypeExpr> {
        let mut parser = Self::new(tokens, grammar);
        let ty = parser.base_type()?;
        if parser.is_at_end() { Ok(ty) } else { Err(parser.expected(Wanted::Type)) }
    }

    /// A type as it stands in a cast.
    pub(super) fn unnamed_type(&mut self) -> Parsed<TypeExpr> {
        self.position = self.skip_qualifiers(self.position);
        let base = self.base_type()?;
        if self.grammar.is_wgsl {
            return Ok(base);
        }
        Ok(self.declarator(base)?.1)
    }

    pub(super) fn base_type(&mut self) -> Parsed<TypeExpr> {
        if self.eat("auto") {
            return Ok(TypeExpr::Auto);
        }
        if self.eat("decltype") {
            self.skip_brackets()?;
            return Ok(TypeExpr::Auto);
        }
        if is_integer_word(self.peek(0)) && !self.grammar.is_wgsl {
            return Ok(self.integer_type());
        }
        if self.peek(0) != "::" && !self.is_name_at(self.position) {
            return Err(self.expected(Wanted::Type));
        }
        Ok(TypeExpr::Named(self.path(true)?))
    }

    /// `unsigned long long int` is `ulong`.
    fn integer_type(&mut self) -> TypeExpr {
        let mut sign = "";
        let mut width = "int";
        while is_integer_word(self.peek(0)) {
            match self.peek(0) {
                "unsigned" => sign = "u",
                "char" => width = "char",
                "short" => width = "short",
                "long" => width = "long",
                _ => {}
            }
            self.position += 1;
        }
        TypeExpr::Named(Path::plain(format!("{sign}{width}").into()))
    }

    pub(super) fn path(&mut self, is_type: bool) -> Parsed<Path> {
        self.eat("::");
        let mut name = String::new();
        let mut arguments = Vec::new();
        loop {
            name.push_str(&self.name()?);
            if self.opens_angles(self.position, is_type) {
                arguments = self.template_arguments()?;
            }
            if !self.eat("::") {
                return Ok(Path { name: name.into(), arguments });
            }
            self.eat("template");
            name.push_str("::");
        }
    }

    pub(super) fn template_arguments(&mut self) -> Parsed<Vec<Argument>> {
        self.expect("<")?;
        let mut arguments = Vec::new();
        while !self.peek(0).starts_with('>') {
            arguments.push(self.template_argument()?);
            if !self.eat(",") {
                break;
            }
        }
        self.close_angle()?;
        Ok(arguments)
    }

    pub(super) fn template_argument(&mut self) -> Parsed<Argument> {
        let is_type = self.scan_type(self.position).is_some_and(|(end, _)| {
            let next = self.text_at(self.scan_pointers(end).0);
            next == "," || next.starts_with('>') || self.text_at(end - 1).starts_with(">>")
        });
        let was_in_angles = std::mem::replace(&mut self.is_in_angles, true);
        let argument = if is_type {
            self.nested(Self::unnamed_type).map(Argument::Type)
        } else {
            self.assignment().map(Argument::Value)
        };
        self.is_in_angles = was_in_angles;
        argument
    }

    /// Takes one `>`, even from the front of `>>` or `>=`.
    pub(super) fn close_angle(&mut self) -> Parsed<()> {
        match self.peek(0).strip_prefix('>') {
            Some(rest) if !rest.is_empty() => {
                self.tokens[self.position].text = rest.into();
                Ok(())
            }
            _ => self.expect(">"),
        }
    }

    /// `[2][3]` after a name: the first is the outer array.
    pub(super) fn array_suffixes(&mut self, element: TypeExpr) -> Parsed<TypeExpr> {
        if self.peek(0) != "[" || self.peek(1) == "[" {
            return Ok(element);
        }
        self.position += 1;
        let mut length = None;
        if self.peek(0) != "]" {
            length = Some(Box::new(self.outside_angles(Self::assignment)?));
        }
        self.expect("]")?;
        let inner = self.nested(|parser| parser.array_suffixes(element))?;
        Ok(TypeExpr::Array(Box::new(inner), length))
    }
}
