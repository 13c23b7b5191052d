//! The state of one pass.

use std::collections::HashMap;
use std::rc::Rc;

use threadgrid_model::Api;

use super::builder::Builder;
use super::facts::{Facts, Key};
use super::given::{Given, Notes};
use super::value::{Place, Value};
use crate::dialect::library::Library;
use crate::dialect::{Dialect, LIBRARY};
use crate::error::{CodeError, CodeProblem};
use crate::ir::{Instruction, Label, LabelInfo, Origins};
use crate::limits::Limit;
use crate::syntax::ast::{File, Item, NodeId, Path, Struct};
use crate::syntax::token::{Name, Span};
use crate::types::{StructType, Type};

pub type Lowered<T> = Result<T, CodeError>;

/// Constants and repeated passes take work too, and leave no operations to count.
const EFFORT_PER_OPERATION: u64 = 20;

/// A text that has been read, in its language.
pub struct Unit {
    pub api: Api,
    pub dialect: &'static Dialect,
    pub library: Library,
    pub file: File,
    pub globals: HashMap<Name, Vec<Item>>,
}

impl Unit {
    pub fn new(api: Api, file: File) -> Self {
        let mut globals: HashMap<Name, Vec<Item>> = HashMap::new();
        for item in &file.items {
            globals.entry(item.name().clone()).or_default().push(item.clone());
        }
        Self { api, dialect: Dialect::of(api), library: Library::new(api), file, globals }
    }

    /// The items that `path` can mean at `from`. Namespaces count only where names collide.
    pub fn lookup(&self, path: &Path, from: Span) -> Vec<&Item> {
        let all: Vec<&Item> = self.globals.get(path.last()).into_iter().flatten().collect();
        if all.len() < 2 || self.file.scopes.is_empty() {
            return all;
        }
        let around = |at: Span| {
            let scopes = self
                .file
                .scopes
                .iter()
                .filter(move |(_, scope)| scope.range().contains(&(at.start as usize)));
            scopes.map(|(name, _)| &**name)
        };
        let mut wanted: Vec<Option<&str>> =
            path.name.rsplit("::").nth(1).into_iter().chain(around(from)).map(Some).collect();
        wanted.push(None);
        for scope in wanted {
            let is_inside =
                |item: &&Item| item.span().is_none_or(|span| around(span).next() == scope);
            let found: Vec<&Item> = all.iter().copied().filter(is_inside).collect();
            if !found.is_empty() {
                return found;
            }
        }
        all
    }
}

#[derive(Clone)]
pub enum Binding {
    Place(Place),
    Type(Type),
    Struct(Rc<Struct>),
}

/// One call that is being written out.
#[derive(Default)]
pub struct Frame {
    pub key: Key,
    pub scopes: Vec<HashMap<Name, Binding>>,
    pub is_library: bool,
    /// Tells apart the instances of a template, each of which has its own shared variables.
    pub instance: Key,
    /// The start of the function's text, by which recursion is noticed.
    pub function: Option<u32>,
    /// In a method: its struct, and the object.
    pub owner: Option<Rc<StructType>>,
    pub this: Option<Place>,
    pub returning: Option<Returning>,
    pub break_labels: Vec<Label>,
    pub continue_labels: Vec<Label>,
}

/// What a lambda has captured.
pub struct Closure {
    /// Each time that a lambda is lowered gives a type of its own.
    pub ty: Rc<StructType>,
    pub names: HashMap<Name, Binding>,
    pub this: Option<Place>,
    pub owner: Option<Rc<StructType>>,
}

pub struct Returning {
    pub label: Label,
    pub ty: Type,
    /// The variable that each `return` assigns to, and the instructions that declare it.
    pub result: Option<(Value, Vec<Instruction>)>,
}

impl Frame {
    pub fn new(key: Key) -> Self {
        Self { key, scopes: vec![HashMap::new()], ..Self::default() }
    }

    pub fn bind(&mut self, name: Name, binding: Binding) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name, binding);
        }
    }

    pub fn find(&self, name: &str) -> Option<&Binding> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }
}

pub struct Lowerer<'a> {
    pub unit: &'a Unit,
    pub given: &'a Given,
    pub facts: &'a mut Facts,
    pub builder: Builder,
    pub frame: Frame,
    pub callers: Vec<Frame>,
    /// Runs before the kernel's first statement. Globals go here, when they are first used.
    pub prologue: Vec<Instruction>,
    pub globals: HashMap<Key, Place>,
    pub structs: HashMap<NodeId, Type>,
    pub closures: Vec<Closure>,
    /// The pointer that all of CUDA's `extern __shared__` arrays share.
    pub dynamic_shared: Option<Value>,
    /// The user's code that is being lowered. A formula from the library leaves these as they are.
    pub span: Span,
    pub statement: Option<usize>,
    pub takes_notes: bool,
    /// An atomic type is its plain one to us, so only this is left of it.
    pub has_met_atomic_type: bool,
    depth: u64,
}

impl<'a> Lowerer<'a> {
    pub fn new(unit: &'a Unit, given: &'a Given, facts: &'a mut Facts) -> Self {
        Self {
            unit,
            given,
            facts,
            builder: Builder {
                clamps_as_float: unit.dialect.clamps_as_float,
                ..Builder::default()
            },
            frame: Frame::new(Key::default()),
            callers: Vec::new(),
            prologue: Vec::new(),
            globals: HashMap::new(),
            structs: HashMap::new(),
            closures: Vec::new(),
            dynamic_shared: None,
            span: Span::default(),
            statement: None,
            takes_notes: given.notes == Notes::Working,
            has_met_atomic_type: false,
            depth: 0,
        }
    }

    /// That of the code in hand, which may be the library's.
    pub fn dialect(&self) -> &'static Dialect {
        if self.frame.is_library { &LIBRARY } else { self.unit.dialect }
    }

    pub fn fail<T>(&self, problem: CodeProblem) -> Lowered<T> {
        Err(CodeError::at(self.span, problem))
    }

    pub fn spend(&mut self, effort: u64) -> Lowered<()> {
        self.facts.effort = self.facts.effort.saturating_add(effort);
        let most = Limit::Operations.most();
        let has_many_sites = self.builder.program.sites.len() > usize::from(u16::MAX);
        if self.builder.emitted > most
            || self.facts.effort > most * EFFORT_PER_OPERATION
            || has_many_sites
        {
            return self.fail(CodeProblem::TooLarge(Limit::Operations));
        }
        Ok(())
    }

    /// Lowers one level further in, at `span`.
    pub fn at<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let outer = self.span;
        if !self.frame.is_library {
            self.span = span;
        }
        self.spend(1)?;
        // A call or a built-in takes several levels here for one in the text.
        if self.depth >= 2 * Limit::Nesting.most() {
            return self.fail(CodeProblem::TooLarge(Limit::Nesting));
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        self.span = outer;
        lowered
    }

    pub fn in_frame<T>(&mut self, frame: Frame, lower: impl FnOnce(&mut Self) -> T) -> T {
        let caller = std::mem::replace(&mut self.frame, frame);
        self.callers.push(caller);
        let lowered = lower(self);
        self.frame = self.callers.pop().unwrap_or_default();
        lowered
    }

    pub fn in_scope<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.frame.scopes.push(HashMap::new());
        let lowered = lower(self);
        self.frame.scopes.pop();
        lowered
    }

    /// Lowers into a block of its own, and gives that back.
    pub fn aside<T>(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<(T, Vec<Instruction>)> {
        let outer = std::mem::take(&mut self.builder.block);
        let lowered = lower(self);
        let block = std::mem::replace(&mut self.builder.block, outer);
        Ok((lowered?, block))
    }

    /// Lowers something once, before the kernel's first statement.
    pub fn once(
        &mut self,
        key: Key,
        lower: impl FnOnce(&mut Self) -> Lowered<Place>,
    ) -> Lowered<Place> {
        if let Some(place) = self.globals.get(&key) {
            return Ok(place.clone());
        }
        let (place, block) = self.aside(lower)?;
        self.prologue.extend(block);
        self.globals.insert(key, place.clone());
        Ok(place)
    }

    pub fn new_label(&mut self) -> Label {
        let labels = &mut self.builder.program.labels;
        labels.push(LabelInfo { line: self.span.line, is_closed: false, origins: Origins::NONE });
        labels.len() - 1
    }

    /// A key for something that has no declaration, such as a temporary array.
    pub fn key_for(&self, node: NodeId) -> Key {
        self.frame.key.with(node)
    }

    /// The error of a declaration that would have declared `name`, had it been readable.
    pub fn check_not_skipped(&self, name: &str) -> Lowered<()> {
        let mut skipped = self.unit.file.skipped.iter().filter(|_| !self.frame.is_library);
        match skipped.find(|skipped| skipped.names.iter().any(|declared| &**declared == name)) {
            Some(skipped) => Err(skipped.error.clone()),
            None => Ok(()),
        }
    }
}
