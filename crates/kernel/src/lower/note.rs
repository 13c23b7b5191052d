//! Notes, which show a followed thread's values beside the lines that give them.

use threadgrid_model::IdKind;

use super::context::{Binding, Lowerer};
use super::given::Notes;
use super::value::{Place, Value};
use crate::ir::{Instruction, Note, NoteId, NoteKind, Reg, Span};
use crate::syntax::ast::{Expr, ExprKind, Loop, Stmt, StmtKind, Variable};

impl Lowerer<'_> {
    fn add_note(&mut self, span: Span, kind: NoteKind) -> Option<NoteId> {
        if !self.takes_notes || self.frame.is_library {
            return None;
        }
        let notes = &mut self.builder.program.notes;
        notes.push(Note { span, kind });
        Some(notes.len() - 1)
    }

    fn note_at(&mut self, span: Span, kind: NoteKind, inputs: Vec<Reg>) {
        if let Some(id) = self.add_note(span, kind) {
            // It does not count as an operation, so a kernel that runs can always be followed.
            self.builder.block.push(Instruction::Note(id, inputs));
        }
    }

    pub fn note(&mut self, kind: NoteKind, inputs: Vec<Reg>) {
        self.note_at(self.span, kind, inputs);
    }

    pub fn note_branch(&mut self, span: Span, conditions: Vec<Reg>) {
        if self.given.notes == Notes::Branches && !self.frame.is_library {
            let notes = &mut self.builder.program.notes;
            self.builder.block.push(Instruction::Note(notes.len(), conditions));
            notes.push(Note { span, kind: NoteKind::Branch });
        }
    }

    pub fn without_notes<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.takes_notes, false);
        let lowered = lower(self);
        self.takes_notes = outer;
        lowered
    }

    pub fn note_statement(&mut self, statement: &Stmt) {
        let is_simple = !matches!(
            statement.kind,
            StmtKind::Block(_) | StmtKind::If { .. } | StmtKind::Loop(_) | StmtKind::Switch { .. }
        );
        self.note_at(statement.span, NoteKind::Statement { is_simple }, Vec::new());
    }

    /// Statements that are not even lowered are skipped by every thread.
    pub fn note_unreachable<'s>(&mut self, statements: impl IntoIterator<Item = &'s Stmt>) {
        for statement in statements {
            self.add_note(statement.span, NoteKind::Statement { is_simple: false });
        }
    }

    fn note_value(&mut self, span: Span, name: &str, value: &Value, id: Option<IdKind>) {
        if let Value::Numbers(numeric, regs) = value
            && !numeric.is_matrix()
            && self.takes_notes
        {
            let kind = NoteKind::Value { name: name.to_owned(), scalar: numeric.scalar, id };
            self.note_at(span, kind, regs.clone());
        }
    }

    pub fn note_variable(&mut self, variable: &Variable, place: &Place, id: Option<IdKind>) {
        if let Place::Held(value, _) = place {
            self.note_value(variable.span, &variable.name, value, id);
        }
    }

    /// A store to memory is noted as an access instead.
    pub fn note_assigned(&mut self, target: &Expr, place: &Place, value: &Value) {
        if matches!(place, Place::Held(..)) && self.takes_notes {
            self.note_value(self.span, &target_name(target), value, None);
        }
    }

    /// Shows the counter as each turn finds it, and so not the value that ends the loop.
    pub fn note_turn(&mut self, repeated: &Loop) {
        if let Some(Stmt { kind: StmtKind::Expr(step), .. }) = &repeated.step
            && let ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } = &step.kind
            && let ExprKind::Path(counter) = &target.kind
            && let Some(Binding::Place(Place::Held(value, _))) =
                self.frame.find(&counter.name).cloned()
        {
            self.note_value(self.span, &counter.name, &value, None);
        }
        self.note(NoteKind::Turn, Vec::new());
    }
}

/// `sum`, `p.velocity.y` or `weights[…]`.
fn target_name(target: &Expr) -> String {
    match &target.kind {
        ExprKind::Path(path) => path.name.to_string(),
        ExprKind::Member(owner, name) => format!("{}.{name}", target_name(owner)),
        ExprKind::Index(array, _) => format!("{}[…]", target_name(array)),
        ExprKind::Prefix(_, pointer) => format!("*{}", target_name(pointer)),
        _ => "…".to_owned(),
    }
}
