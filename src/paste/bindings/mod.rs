//! Every place where the text gives a name a value, or takes away the certainty of one.

mod mention;
mod scopes;

use std::collections::HashMap;
use std::ops::Range;

pub use mention::is_declared;

use self::mention::Mention;
use self::scopes::Scopes;
use super::TOKENS_PER_STEP;
use crate::model::Yielder;
use crate::syntax::expr::Scalar;
use crate::syntax::token::{Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// An expression that starts at this token.
    Value(usize),
    /// `dim3 block(8, 8)`: the type's token, which the name and the arguments follow.
    Constructed(usize),
    /// A function, with its opening parenthesis.
    Function(usize),
    /// A parameter, a compound assignment or the like: only the running program knows.
    Opaque,
    /// A declaration with no value yet.
    Unset,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach<'a> {
    /// With the tokens that see it, and the class or namespace that it belongs to.
    Declared(Range<usize>, Option<&'a str>),
    /// With the tokens that cannot run unless it has.
    Assigned(Range<usize>),
    /// Unreal's `SetDefine`, which a shader sees wherever it stands.
    FromHost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding<'a> {
    /// The token of the name.
    pub at: usize,
    pub source: Source,
    pub reach: Reach<'a>,
    pub declared: Option<Scalar>,
    /// CUDA's `dim3`, which takes a lone number as its x.
    pub is_dim3: bool,
    /// WGSL's `override`, or a GLSL specialization constant.
    pub is_default: bool,
}

/// What stands before a name where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier<'a> {
    None,
    This,
    Owner(&'a str),
}

impl Binding<'_> {
    /// Whether it has surely given its value by the token `used`. One under an `if` has not.
    pub fn settles(&self, used: usize, qualifier: Qualifier) -> bool {
        match &self.reach {
            Reach::Assigned(after) => qualifier == Qualifier::None && after.contains(&used),
            Reach::Declared(..) | Reach::FromHost => true,
        }
    }
}

pub struct Bindings<'a> {
    by_name: HashMap<&'a str, Vec<Binding<'a>>>,
}

impl<'a> Bindings<'a> {
    pub async fn collect(text: &str, tokens: &[Token<'a>], yielder: &dyn Yielder) -> Self {
        let scopes = Scopes::of(text, tokens, yielder).await;
        let mut by_name: HashMap<&'a str, Vec<Binding<'a>>> = HashMap::new();
        let mut statement = None;
        for (at, token) in tokens.iter().enumerate() {
            if token.text == ";" || (token.begins_line && at > 0 && tokens[at - 1].text != ",") {
                statement = None;
            }
            if token.kind == Kind::Name {
                let mention = Mention::new(text, tokens, &scopes, at, statement);
                if let Some((name, binding)) = mention.binding() {
                    statement = mention.list_type().or(statement);
                    by_name.entry(name).or_default().push(binding);
                }
            }
            if at % TOKENS_PER_STEP == 0 {
                yielder.checkpoint(0, 1).await;
            }
        }
        Self { by_name }
    }

    pub fn all(&self, name: &str) -> &[Binding<'a>] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The bindings that may hold at the token `used`.
    pub fn candidates(&self, name: &str, used: usize, qualifier: Qualifier) -> Vec<&Binding<'a>> {
        let scope_of = |binding: &Binding| {
            let Reach::Declared(scope, owner) = &binding.reach else { return None };
            match qualifier {
                Qualifier::None => scope.contains(&used).then(|| scope.clone()),
                Qualifier::This => {
                    (owner.is_some() && scope.contains(&used)).then(|| scope.clone())
                }
                Qualifier::Owner(wanted) => (*owner == Some(wanted)).then_some(0..usize::MAX),
            }
        };
        // Later scopes lie further in, and a declaration there hides the outer ones.
        let earlier = self.all(name).iter().filter(|binding| binding.at < used);
        let innermost =
            earlier.filter_map(scope_of).max_by_key(|scope| scope.start).unwrap_or(0..usize::MAX);
        let reaches = |binding: &&Binding| match binding.reach {
            Reach::Declared(..) => {
                scope_of(binding).is_some_and(|scope| scope.start >= innermost.start)
            }
            Reach::Assigned(_) => innermost.contains(&binding.at),
            Reach::FromHost => qualifier == Qualifier::None,
        };
        self.all(name).iter().filter(reaches).collect()
    }
}
