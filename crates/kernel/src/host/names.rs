//! Whether a name's value is certain: bound once, and never exposed to change.

use std::ops::Range;

use super::language::HostLanguage;
use super::mention::{Declaration, Mention};
use super::text::HostText;

const MOST_CHOICES: usize = 4;

pub enum Binding {
    Undeclared,
    /// A default is the first value of a field or a header's variable, which an editor or another file may set.
    Certain {
        declaration: Declaration,
        is_default: bool,
    },
    /// With the values that it is given, its type's name, and whether it may get others too.
    Open {
        choices: Vec<Range<usize>>,
        type_name: Option<usize>,
        is_exposed: bool,
    },
}

/// A function that is one expression.
pub struct Helper {
    pub parameters: Vec<Range<usize>>,
    pub returns: usize,
    pub body: Range<usize>,
}

impl HostText<'_> {
    /// `owner` is the word before a `::` or a `.`, and `used` where the name is read.
    pub fn binding(
        &self,
        name: &str,
        owner: Option<&str>,
        used: usize,
        language: HostLanguage,
    ) -> Binding {
        let positions = self.mentions.get(name).map_or(&[][..], Vec::as_slice);
        let all: Vec<(usize, Mention)> =
            positions.iter().map(|&at| (at, self.mention(at))).collect();
        let is_visible = |(at, mention): &&(usize, Mention)| {
            matches!(mention, Mention::Declared(_)) && self.is_visible(*at, owner, used)
        };
        let innermost = all.iter().filter(is_visible).max_by_key(|(at, _)| self.block_of(*at));
        let declared = innermost.and_then(|(at, mention)| match mention {
            Mention::Declared(declaration) => Some((*at, declaration.clone())),
            _ => None,
        });
        if declared.is_none() && owner.is_some() {
            return Binding::Undeclared;
        }
        let block = declared.as_ref().and_then(|(at, _)| self.block_of(*at));
        let is_const = declared.as_ref().is_some_and(|(_, declaration)| declaration.is_const);
        let is_field = block.is_some_and(|block| self.is_class(block));
        let is_used_outside = !self.inside(block).contains(&used);
        let scope = self.inside(block.filter(|_| !is_field && !is_used_outside));
        let first_value = declared.as_ref().and_then(|(_, declaration)| declaration.value);
        // Outside C, whoever is handed an array or an object can change it, `const` or not.
        let is_object =
            first_value.is_some_and(|start| matches!(self.text(start), "[" | "{" | "new"));
        let is_shared = if language == HostLanguage::C { !is_const } else { is_object };

        let mut values: Vec<(usize, usize)> = Vec::new();
        let mut is_exposed = !is_const && self.set_by_macros.contains(name);
        let mut hidden_until = 0;
        for (at, mention) in all.iter().filter(|(at, _)| scope.contains(at)) {
            let is_own = declared.as_ref().is_some_and(|(own, _)| own == at);
            match mention {
                Mention::Declared(declaration) if is_own => {
                    values.extend(declaration.value.map(|start| (*at, start)))
                }
                _ if *at < hidden_until => {}
                // A namesake in another function or block.
                Mention::Parameter(seen) if owner.is_some() || !seen.contains(&used) => {
                    hidden_until = seen.end
                }
                Mention::Declared(_) if self.block_of(*at) != block => {
                    hidden_until =
                        self.block_of(*at).map_or(0, |other| self.inside(Some(other)).end)
                }
                Mention::Declared(Declaration { value: Some(start), .. }) => {
                    values.push((*at, *start));
                    is_exposed = true;
                }
                Mention::Assigned(start) => {
                    values.push((*at, *start));
                    is_exposed |= declared.is_none() && self.may_be_floor_division(*start);
                }
                Mention::Read => {}
                Mention::Member { is_assigned } => {
                    is_exposed |= *is_assigned && is_field && !is_const
                }
                Mention::Argument => is_exposed |= is_shared,
                Mention::Exposed => is_exposed |= !is_const,
                Mention::Parameter(_) | Mention::Declared(_) | Mention::Unknown => {
                    is_exposed = true
                }
            }
        }
        let type_name = declared.as_ref().map(|(_, declaration)| declaration.type_name);
        match (&values[..], declared) {
            (&[(at, _)], Some((own, declaration))) if at == own && !is_exposed => {
                let is_public = is_field || at < self.own || self.is_annotated(at);
                Binding::Certain { declaration, is_default: is_public && !is_const }
            }
            (&[(at, start)], _) if !is_exposed && at < used && self.is_visible(at, None, used) => {
                let type_name = type_name.unwrap_or(usize::MAX);
                let declaration =
                    Declaration { value: Some(start), is_constructed: false, type_name, is_const };
                Binding::Certain { declaration, is_default: false }
            }
            ([], None) => Binding::Undeclared,
            _ => {
                let starts = values.iter().take(MOST_CHOICES);
                Binding::Open {
                    choices: starts.map(|&(_, start)| self.expression(start)).collect(),
                    type_name,
                    is_exposed,
                }
            }
        }
    }

    /// GDScript's `@export var size`.
    fn is_annotated(&self, at: usize) -> bool {
        self.start_of_line(at).is_some_and(|first| self.text(first) == "@")
    }

    fn start_of_line(&self, at: usize) -> Option<usize> {
        (0..=at).rev().take(16).find(|&word| self.begins_line(word))
    }

    /// In Python, `n = 640 // 64` has no comment in it.
    fn may_be_floor_division(&self, start: usize) -> bool {
        let last = self.tokens.get(self.expression(start).end - 1);
        last.and_then(|last| self.code.get(last.span.end as usize..))
            .is_some_and(|rest| rest.trim_start_matches(' ').starts_with("//"))
    }

    /// The brace around a declaration. An enum's names belong to the one around that.
    fn block_of(&self, at: usize) -> Option<usize> {
        let block = self.opener(at)?;
        if self.header(block).any(|word| word == "enum") { self.opener(block) } else { Some(block) }
    }

    fn is_class(&self, block: usize) -> bool {
        self.header(block).any(|word| matches!(word, "class" | "struct" | "impl"))
    }

    /// Whether the class, namespace or enum around a declaration has this name.
    fn is_owned_by(&self, at: usize, owner: &str) -> bool {
        [self.opener(at), self.block_of(at)].into_iter().flatten().any(|block| {
            let words: Vec<&str> = self.header(block).collect();
            let own = words.iter().rposition(|word| *word == ":").map_or(0, |colon| colon + 1);
            words[own..].contains(&owner)
        })
    }

    /// `S` inside `void S::run() { … }`, and `n` inside `namespace n { … }`.
    fn owners_around(&self, used: usize) -> impl Iterator<Item = &str> {
        let blocks = std::iter::successors(self.opener(used), |&inner| self.opener(inner));
        blocks.take(32).filter(|&block| self.text(block) == "{").filter_map(|block| {
            if self.before(block, 2) == "namespace" {
                return Some(self.before(block, 1));
            }
            let closer = block.checked_sub(1 + self.header(block).count())?;
            let parameters = self.opener(closer).filter(|_| self.text(closer) == ")")?;
            (self.before(parameters, 2) == "::").then(|| self.before(parameters, 3))
        })
    }

    /// What a `typedef` or a `using` in the text makes of a type's name.
    pub fn type_named(&self, at: usize) -> &str {
        let name = self.text(at);
        let mentions = self.mentions.get(name).into_iter().flatten().take(16);
        let meaning = mentions.into_iter().find_map(|&word| match self.before(word, 1) {
            "using" | "type" | "typealias" if self.text(word + 1) == "=" => {
                Some(self.text(word + 2))
            }
            meaning => (self.before(word, 2) == "typedef").then_some(meaning),
        });
        let by_macro = || self.macros.get(name)?.first()?.tokens.last().map(|token| &*token.text);
        meaning.or_else(by_macro).unwrap_or(name)
    }

    fn is_visible(&self, at: usize, owner: Option<&str>, used: usize) -> bool {
        let block = self.block_of(at);
        let is_field = block.is_some_and(|block| self.is_class(block));
        match owner {
            Some("this" | "self" | "Self") => is_field && self.inside(block).contains(&used),
            Some(owner) => self.is_owned_by(at, owner),
            None if !self.inside(block).contains(&used) => {
                self.owners_around(used).any(|owner| self.is_owned_by(at, owner))
            }
            None => {
                is_field || ((at < used || block.is_none()) && self.is_indented_within(at, used))
            }
        }
    }

    /// In a script, a line that is indented less ends a function or an `if`.
    fn is_indented_within(&self, at: usize, used: usize) -> bool {
        let Some(first) = self.start_of_line(at) else { return true };
        let next_line = (at + 1..).take(400).find(|&word| self.begins_line(word)).unwrap_or(at);
        if (at..next_line).any(|word| self.text(word) == ";") {
            return true;
        }
        let indent = |word: usize| {
            let before = self.code.as_bytes()[..self.tokens[word].span.start as usize].iter().rev();
            before.take(200).take_while(|byte| b" \t".contains(byte)).count()
        };
        self.effort.update(|effort| effort + used.saturating_sub(at) / 16);
        let is_statement =
            |&word: &usize| self.begins_line(word) && self.opener(word) == self.opener(at);
        (at + 1..=used).filter(is_statement).all(|word| indent(word) >= indent(first))
    }

    /// None if the text defines no such function. Inside that, None unless there is just one, and
    /// it is one expression.
    pub fn helper(&self, name: &str, owner: Option<&str>) -> Option<Option<Helper>> {
        let mut found = Vec::new();
        for &at in self.mentions.get(name)? {
            let Mention::Declared(declaration) = self.mention(at) else { continue };
            let Some(list) = declaration.value.filter(|&list| self.text(list) == "(") else {
                continue;
            };
            let Some(closer) = self.closer(list) else { continue };
            let sign =
                (closer + 1..closer + 6).find(|&word| matches!(self.text(word), "{" | "=" | ";"));
            let Some(sign) = sign.filter(|&sign| self.text(sign) != ";") else { continue };
            if owner.is_some_and(|owner| !self.is_owned_by(at, owner)) {
                continue;
            }
            // `{ return …; }`, Rust's `{ … }`, or `=> …`.
            let body = self
                .expression(sign + 1 + usize::from(matches!(self.text(sign + 1), "return" | ">")));
            let after = body.end + usize::from(self.text(body.end) == ";");
            let is_whole = self.text(sign) == "=" || self.closer(sign) == Some(after);
            let parameters = self.items(list).filter(|_| is_whole);
            found.push(parameters.map(|parameters| Helper {
                parameters,
                returns: declaration.type_name,
                body,
            }));
        }
        let is_alone = found.len() == 1;
        found.pop().map(|helper| helper.filter(|_| is_alone))
    }
}
