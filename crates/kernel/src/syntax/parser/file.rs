//! A whole text, one declaration after another, passing over those that cannot be read.

use std::collections::HashSet;

use super::cursor::{Parsed, Parser};
use crate::error::{CodeError, CodeProblem};
use crate::syntax::ast::{Attribute, File, Path, Skipped};
use crate::syntax::grammar::Qualifier;

impl Parser {
    pub fn file(mut self) -> File {
        let mut file = File::default();
        let mut open_namespaces = Vec::new();
        while !self.is_at_end() {
            let start = self.position;
            if let Some(length) = self.namespace_opening() {
                open_namespaces.push((self.peek(length - 2).into(), self.span()));
                self.position += length;
            } else if let Some((name, start)) = open_namespaces.pop_if(|_| self.eat("}")) {
                self.scopes.push((name, self.span_from(start)));
            } else if !self.eat(";")
                && let Err(error) = self.item(&mut file)
            {
                file.skipped.push(self.skip_item(start, error));
            }
        }
        file.instantiations = self.instantiations();
        file.scopes = self.scopes;
        file
    }

    /// The length of `namespace a {` or `extern "C" {`.
    fn namespace_opening(&self) -> Option<usize> {
        if self.peek(0) == "extern" && self.peek(2) == "{" {
            return Some(3);
        }
        if self.peek(0) != "namespace" {
            return None;
        }
        let end = (1..16).find(|&ahead| matches!(self.peek(ahead), "{" | "=" | ";"))?;
        (self.peek(end) == "{").then_some(end + 1)
    }

    fn item(&mut self, file: &mut File) -> Parsed<()> {
        if self.peek(0) == "}" {
            return Err(CodeError::at(self.span(), CodeProblem::Misplaced("}".into())));
        }
        if self.grammar.is_wgsl {
            file.items.extend(self.wgsl_item()?);
            return Ok(());
        }
        let mut specifiers = self.specifiers()?;
        let template = specifiers.template.clone();
        let is_block =
            [Qualifier::Uniform, Qualifier::Buffer].map(|kind| specifiers.qualifiers.has(kind));
        if self.peek(0) == "in" && self.peek(1) == ";" {
            self.position += 2;
            file.attributes.append(&mut specifiers.attributes);
        } else if self.eat("cbuffer") || self.eat("tbuffer") {
            specifiers.qualifiers = specifiers.qualifiers.with(Qualifier::Uniform);
            file.items.extend(self.interface_block(&specifiers)?);
        } else if is_block.contains(&true) && self.peek(1) == "{" {
            file.items.extend(self.interface_block(&specifiers)?);
        } else if self.peek(0) == "precision" && self.peek(3) == ";" {
            self.position += 4;
        } else if self.is_lone_macro() {
            self.position += 1;
            self.skip_brackets()?;
        } else {
            file.items.extend(self.declaration(specifiers, false)?);
        }
        for parameter in template {
            self.types.remove(&parameter.name);
        }
        Ok(())
    }

    /// `DECLARE_THING(x)`, from a missing header. Often no `;` follows to end it.
    fn is_lone_macro(&self) -> bool {
        self.is_name_at(self.position)
            && self.peek(1) == "("
            && !self.peek(0).contains(char::is_lowercase)
    }

    /// Goes on after the `;` or the braces that end the declaration at `start`.
    fn skip_item(&mut self, start: usize, error: CodeError) -> Skipped {
        let reached = self.position;
        // The members of a block are names of their own.
        let is_block = matches!(self.text_at(start), "cbuffer" | "layout" | "uniform" | "buffer");
        // `typedef union { … } Name;` goes on after its brace.
        let ends_at_brace = self.text_at(start) != "typedef";
        let mut names = Vec::new();
        let mut has_entry_word = false;
        let mut is_kernel = false;
        let mut depth = 0;
        let attributes = self.attributes_at(start);
        self.position = start;
        while let Some(token) = self.tokens.get(self.position) {
            if self.position >= reached.max(start + 1) && !has_entry_word && self.starts_kernel() {
                break;
            }
            has_entry_word |= token.is(self.grammar.entry_word);
            let is_in_brackets =
                self.position > start && matches!(self.text_at(self.position - 1), "(" | "[" | "=");
            if depth <= usize::from(is_block) && self.is_name_at(self.position) && !is_in_brackets {
                names.push(token.text.clone());
            }
            self.position += 1;
            let is_past_error = self.position >= reached;
            match &*token.text {
                "{" => {
                    depth += 1;
                    is_kernel |= has_entry_word;
                }
                ";" if depth == 0 && is_past_error => break,
                "}" if depth == 1 && is_past_error && ends_at_brace => break,
                "}" if depth == 0 => break,
                "}" => depth -= 1,
                _ => {}
            }
        }
        Skipped {
            error,
            names,
            attributes,
            is_kernel: is_kernel
                || (has_entry_word && self.is_at_end() && self.text_at(self.position - 1) != ";"),
        }
    }

    fn attributes_at(&mut self, start: usize) -> Vec<Attribute> {
        self.position = start;
        if self.grammar.is_wgsl {
            self.wgsl_attributes().unwrap_or_default()
        } else {
            self.specifiers().unwrap_or_default().attributes
        }
    }

    /// Prose or a script before a kernel has no `;` to end it.
    fn starts_kernel(&self) -> bool {
        let is_marked = [self.peek(0), self.peek(1)].contains(&self.grammar.entry_word)
            || matches!((self.peek(0), self.peek(1)), ("layout", "(") | ("@", "workgroup_size"));
        is_marked && self.tokens[self.position].begins_line
    }

    /// Finds `name<arguments>` wherever it stands, in host code too.
    fn instantiations(&mut self) -> Vec<Path> {
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        for position in 0..self.tokens.len() {
            let name = self.tokens[position].text.clone();
            if self.templates.contains(&name)
                && self.text_at(position + 1) == "<"
                && !seen.contains(&name)
            {
                self.position = position + 1;
                if let Ok(arguments) = self.template_arguments() {
                    seen.insert(name.clone());
                    found.push(Path { name, arguments });
                }
            }
        }
        found
    }
}
