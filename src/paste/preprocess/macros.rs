//! Defining macros, and expanding them within a budget.

use super::{Preprocessor, spelled};
use crate::paste::reader::{LONGEST_CALL, split_arguments};
use crate::paste::{MAX_MACRO_DEPTH, Need, Refusal};
use crate::syntax::token::{Kind, Token};

#[derive(Clone)]
pub(super) struct Macro<'a> {
    parameters: Option<Vec<&'a str>>,
    /// `None` after an `#undef`, or where the host sets the value.
    pub(super) body: Option<Vec<Token<'a>>>,
    /// The undecided branch that it was defined in.
    branch: Option<usize>,
    is_default: bool,
}

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn define(
        &mut self,
        name: &'a str,
        parameters: Option<Vec<&'a str>>,
        body: Option<Vec<Token<'a>>>,
    ) {
        let branch = self.undecided().map(|branch| branch.number);
        let is_default = self.branches.iter().any(|branch| branch.default_for == Some(name));
        let known = self.macros.entry(name).or_default();
        // A definition replaces those of its own branch, and one outside any branch replaces all.
        known.retain(|earlier| branch.is_some() && earlier.branch != branch);
        // A few are enough to show that they differ.
        known.truncate(8);
        known.push(Macro { parameters, body, branch, is_default });
    }

    /// The definition in force, where every way through the undecided branches agrees on one.
    pub(super) fn settled(&self, name: &str) -> Option<&Macro<'a>> {
        let known = self.macros.get(name)?;
        let holds_here = |known: &Macro| {
            known
                .branch
                .is_none_or(|number| self.branches.iter().any(|branch| branch.number == number))
        };
        // Several arms that all say the same are as good as one definition outside them.
        let certain = known.iter().rposition(holds_here).or((known.len() > 1).then_some(0))?;
        let body = |known: &Macro| {
            known.body.as_ref().map(|body| body.iter().map(|token| token.text).collect::<String>())
        };
        known[certain + 1..]
            .iter()
            .all(|later| body(later) == body(&known[certain]))
            .then_some(&known[certain])
    }

    /// `site` is where the outermost macro was used, and `open` the macros being expanded.
    pub(super) fn expand(
        &mut self,
        mut tokens: &[Token<'a>],
        site: Option<u32>,
        open: &mut Vec<&'a str>,
    ) -> Result<(), Refusal> {
        while !tokens.is_empty() {
            tokens = &tokens[self.expand_first(tokens, site, open)?..];
        }
        Ok(())
    }

    /// Returns how many tokens it used.
    pub(super) fn expand_first(
        &mut self,
        tokens: &[Token<'a>],
        site: Option<u32>,
        open: &mut Vec<&'a str>,
    ) -> Result<usize, Refusal> {
        self.spend(1)?;
        let token = Token { start: site.unwrap_or(tokens[0].start), ..tokens[0] };
        let known = (token.kind == Kind::Name && !open.contains(&token.text))
            .then(|| self.macros.get(token.text))
            .flatten();
        let Some(known) = known else {
            self.code.tokens.push(token);
            return Ok(1);
        };
        let settled = self.settled(token.text).cloned();
        let is_default = settled.as_ref().is_some_and(|known| {
            known.is_default && known.body.as_ref().is_some_and(|body| !body.is_empty())
        });
        if is_default || settled.is_none() {
            let choices =
                known.iter().filter_map(|known| known.body.as_deref().map(spelled)).collect();
            // Notes cost memory, so they count against the budget as well.
            self.spend(16)?;
            self.code.notes.push((
                self.code.tokens.len(),
                Need { name: token.text.to_owned(), choices, is_default },
            ));
        }
        let (body, used) =
            match settled.filter(|_| !is_default || self.answer(token.text).is_none()) {
                Some(Macro { parameters: None, body: Some(body), .. }) => (body, 1),
                Some(Macro { parameters: Some(parameters), body: Some(body), .. })
                    if tokens.get(1).is_some_and(|next| next.text == "(") =>
                {
                    self.substitute(&body, &parameters, tokens, token.start, open)?
                }
                _ => {
                    self.code.tokens.push(token);
                    return Ok(1);
                }
            };
        let first = self.code.tokens.len();
        self.nested(token.text, &body, token.start, open)?;
        if let Some(expanded) = self.code.tokens.get_mut(first) {
            expanded.begins_line = token.begins_line;
        }
        Ok(used)
    }

    fn nested(
        &mut self,
        name: &'a str,
        tokens: &[Token<'a>],
        site: u32,
        open: &mut Vec<&'a str>,
    ) -> Result<(), Refusal> {
        if open.len() >= MAX_MACRO_DEPTH {
            return Err(Refusal::MacrosTooDeep);
        }
        open.push(name);
        self.expand(tokens, Some(site), open)?;
        open.pop();
        Ok(())
    }

    /// Puts the arguments of `call`, expanded, into `body`. Also returns the length of the call.
    fn substitute(
        &mut self,
        body: &[Token<'a>],
        parameters: &[&str],
        call: &[Token<'a>],
        site: u32,
        open: &mut Vec<&'a str>,
    ) -> Result<(Vec<Token<'a>>, usize), Refusal> {
        let (ranges, end) = split_arguments(call, 2, ")").unwrap_or((Vec::new(), 1));
        self.spend(if end == 1 { call.len().min(LONGEST_CALL) } else { end })?;
        let (start, notes) = (self.code.tokens.len(), self.code.notes.len());
        let mut arguments = Vec::new();
        for range in ranges {
            self.nested("", &call[range], site, open)?;
            arguments.push(self.code.tokens.split_off(start));
        }
        // The tokens move, so what was noted about them now stands at the start of the call.
        self.code.notes[notes..].iter_mut().for_each(|(position, _)| *position = start);
        let mut result = Vec::new();
        for token in body {
            let argument = parameters
                .iter()
                .position(|name| *name == token.text)
                .and_then(|at| arguments.get(at));
            let tokens = argument.map_or(std::slice::from_ref(token), Vec::as_slice);
            self.spend(tokens.len())?;
            result.extend(tokens.iter().map(|token| Token { begins_line: false, ..*token }));
        }
        Ok((result, end))
    }
}
