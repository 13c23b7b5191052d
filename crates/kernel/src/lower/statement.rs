//! Statements.

use super::context::{Lowered, Lowerer};
use super::value::{Place, Value};
use crate::arithmetic::{BinaryOp, Num};
use crate::error::CodeProblem;
use crate::finding::Doubt;
use crate::ir::{Instruction, Label, NoteKind, Op, Origins, Reg, Statement, walk};
use crate::scalar::Scalar;
use crate::syntax::ast::{Case, Expr, ExprKind, Loop, Stmt, StmtKind};
use crate::types::Type;

/// Following what is uncertain round a loop costs as much as this many operations.
const LOOP_WEIGHT: u64 = 50;

impl Lowerer<'_> {
    pub fn statements(&mut self, statements: &[Stmt]) -> Lowered<()> {
        for (position, statement) in statements.iter().enumerate() {
            self.statement(statement, true)?;
            if matches!(self.builder.block.last(), Some(Instruction::Exit(_))) {
                self.note_unreachable(&statements[position + 1..]);
                break;
            }
        }
        Ok(())
    }

    /// Lowers something as `statement`, which goes into the outline.
    pub fn outlined<T>(
        &mut self,
        statement: &Stmt,
        is_in_block: bool,
        lower: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let condition = match &statement.kind {
            StmtKind::If { condition, .. } => Some(condition.span),
            StmtKind::Loop(repeated) => repeated.condition.as_ref().map(|condition| condition.span),
            _ => None,
        };
        let parent = self.statement;
        let outline = &mut self.builder.program.outline.statements;
        self.statement = Some(outline.len());
        outline.push(Statement {
            span: statement.span,
            parent,
            is_in_block,
            is_in_kernel: self.callers.is_empty(),
            is_declaration: matches!(statement.kind, StmtKind::Declare(_)),
            condition,
        });
        self.note_statement(statement);
        let lowered = self.at(statement.span, lower);
        self.statement = parent;
        lowered
    }

    fn statement(&mut self, statement: &Stmt, is_in_block: bool) -> Lowered<()> {
        self.outlined(statement, is_in_block, |lowerer| match &statement.kind {
            StmtKind::Expr(expr) => lowerer.effect(expr),
            StmtKind::Declare(items) => {
                items.iter().try_for_each(|item| lowerer.declare_item(item))
            }
            StmtKind::Block(statements) => {
                lowerer.in_scope(|lowerer| lowerer.statements(statements))
            }
            StmtKind::If { condition, then, otherwise } => {
                lowerer.branch(condition, then, otherwise.as_deref())
            }
            StmtKind::Loop(repeated) => lowerer.scoped_loop(repeated),
            StmtKind::Switch { value, cases } => {
                lowerer.in_scope(|lowerer| lowerer.switch(value, cases))
            }
            StmtKind::Break => lowerer.exit(lowerer.frame.break_labels.last().copied(), "break"),
            StmtKind::Continue => {
                lowerer.exit(lowerer.frame.continue_labels.last().copied(), "continue")
            }
            StmtKind::Return(value) => lowerer.return_statement(value.as_ref()),
        })
    }

    fn effect(&mut self, expr: &Expr) -> Lowered<()> {
        let place = match &expr.kind {
            ExprKind::Call(path, arguments) => {
                self.call(path, arguments, self.key_for(expr.id), true)?
            }
            _ => self.place(expr)?,
        };
        match (place, &expr.kind) {
            // `SYNC_THREADS;` is a macro from a missing header.
            (Place::Host { name, ty: Type::Unknown, .. }, ExprKind::Path(_)) => {
                self.note_undefined(&name);
                self.builder.emit(Instruction::MayOrder(Doubt::Undefined));
            }
            (place @ Place::Memory(_), ExprKind::Index(..) | ExprKind::Member(..)) => {
                drop(self.load(place)?)
            }
            _ => {}
        }
        Ok(())
    }

    fn body(&mut self, statement: &Stmt) -> Lowered<()> {
        self.in_scope(|lowerer| lowerer.statement(statement, false))
    }

    fn exit(&mut self, label: Option<Label>, word: &str) -> Lowered<()> {
        let Some(label) = label else { return self.fail(CodeProblem::Misplaced(word.into())) };
        self.builder.emit(Instruction::Exit(label));
        Ok(())
    }

    fn test(&mut self, condition: &Expr) -> Lowered<Reg> {
        let value = self.value(condition)?;
        self.condition(value)
    }

    fn branch(&mut self, condition: &Expr, then: &Stmt, otherwise: Option<&Stmt>) -> Lowered<()> {
        let span = condition.span;
        let mut condition = self.test(condition)?;
        self.note(NoteKind::Condition, vec![condition]);
        if let Some(holds) = self.settled(condition) {
            let (taken, left) =
                if holds { (Some(then), otherwise) } else { (otherwise, Some(then)) };
            self.note_unreachable(left);
            return taken.map_or(Ok(()), |taken| self.body(taken));
        }
        self.note_branch(span, vec![condition]);
        let ((), mut then) = self.aside(|lowerer| lowerer.body(then))?;
        let ((), mut otherwise) =
            self.aside(|lowerer| otherwise.map_or(Ok(()), |otherwise| lowerer.body(otherwise)))?;
        // Threads that return do so first, so that a barrier on the other side sees them gone.
        let leaves = |block: &[Instruction]| matches!(block.last(), Some(Instruction::Exit(_)));
        if leaves(&otherwise) && !leaves(&then) {
            condition = self.builder.not(condition);
            std::mem::swap(&mut then, &mut otherwise);
        }
        self.builder.emit(Instruction::If { condition, then, otherwise });
        Ok(())
    }

    fn scoped_loop(&mut self, repeated: &Loop) -> Lowered<()> {
        let declared = self.in_scope(|lowerer| {
            lowerer.repeat(repeated)?;
            Ok(lowerer.frame.scopes.last().cloned().unwrap_or_default())
        })?;
        for (name, binding) in declared {
            let is_free =
                self.frame.find(&name).is_none() && !self.unit.globals.contains_key(&name);
            if is_free && self.dialect().leaks_loop_variables {
                self.frame.bind(name, binding);
            }
        }
        Ok(())
    }

    fn repeat(&mut self, repeated: &Loop) -> Lowered<()> {
        if let Some(start) = &repeated.start {
            self.without_notes(|lowerer| lowerer.statement(start, false))?;
        }
        let label = self.new_label();
        let next_turn = self.new_label();
        self.frame.break_labels.push(label);
        self.frame.continue_labels.push(next_turn);
        let lowered = self.aside(|lowerer| lowerer.turn(repeated, label, next_turn));
        self.frame.break_labels.pop();
        self.frame.continue_labels.pop();
        let ((), mut body) = lowered?;
        // Labels are numbered from the outside in.
        let mut can_leave = false;
        walk(&mut body, &mut |instruction| {
            can_leave |= matches!(instruction, Instruction::Exit(to) if *to <= label)
        });
        self.builder.program.labels[label].is_closed = !can_leave;
        self.builder.emitted += LOOP_WEIGHT;
        self.builder.emit(Instruction::Loop { label, body });
        Ok(())
    }

    fn turn(&mut self, repeated: &Loop, label: Label, next_turn: Label) -> Lowered<()> {
        if let Some(test) = &repeated.condition
            && let condition = self.test(test)?
            && self.settled(condition) != Some(true)
        {
            self.note_branch(test.span, vec![condition]);
            self.builder.emit(Instruction::If {
                condition,
                then: Vec::new(),
                otherwise: vec![Instruction::Exit(label)],
            });
        }
        self.note_turn(repeated);
        let ((), mut body) = self.aside(|lowerer| match &repeated.body.kind {
            StmtKind::Block(statements) if repeated.step_sees_body => {
                lowerer.statements(statements)
            }
            _ => lowerer.body(&repeated.body),
        })?;
        let mut continues = false;
        walk(&mut body, &mut |instruction| {
            continues |= matches!(instruction, Instruction::Exit(to) if *to == next_turn)
        });
        if continues {
            self.builder.emit(Instruction::Block { label: next_turn, body });
        } else {
            self.builder.block.append(&mut body);
        }
        // A `continue` in the step would have nowhere to go.
        let labels = std::mem::take(&mut self.frame.continue_labels);
        let lowered = repeated
            .step
            .as_ref()
            .map_or(Ok(()), |step| self.without_notes(|lowerer| lowerer.statement(step, false)));
        self.frame.continue_labels = labels;
        lowered
    }

    /// A case runs for the threads that match it or an earlier one. Those that broke have left.
    fn switch(&mut self, value: &Expr, cases: &[Case]) -> Lowered<()> {
        let span = value.span;
        let value = self.value(value)?;
        let value = if matches!(value, Value::Unknown) {
            self.with_scalar(value, Scalar::I32)?
        } else {
            value
        };
        let never = self.builder.integer(Num::U32, 0);
        let mut matches = Vec::new();
        let mut matches_any = never;
        for case in cases {
            let mut matched = never;
            for label in &case.values {
                let label = self.value(label)?;
                let is_equal = self.binary(BinaryOp::Equal, value.clone(), label)?;
                let is_equal = self.condition(is_equal)?;
                matched = self.either(matched, is_equal);
            }
            matches_any = self.either(matches_any, matched);
            matches.push(matched);
        }
        self.note_branch(span, matches.clone());
        let matches_none = self.builder.not(matches_any);
        let label = self.new_label();
        self.frame.break_labels.push(label);
        let lowered = self.aside(|lowerer| {
            let mut condition = never;
            for (case, matched) in cases.iter().zip(matches) {
                condition = lowerer.either(condition, matched);
                if case.is_default {
                    condition = lowerer.either(condition, matches_none);
                }
                let ((), mut then) = lowerer.aside(|lowerer| lowerer.statements(&case.body))?;
                // Threads of a later case come into the scope of these, and did not declare them.
                for instruction in &mut then {
                    if let Instruction::Compute(compute) = instruction
                        && let Op::Declare { is_wide } = compute.op
                    {
                        compute.op = Op::Copy { is_wide };
                    }
                }
                lowerer.builder.emit(Instruction::If { condition, then, otherwise: Vec::new() });
            }
            Ok(())
        });
        self.frame.break_labels.pop();
        self.builder.emit(Instruction::Block { label, body: lowered?.1 });
        Ok(())
    }

    fn either(&mut self, first: Reg, second: Reg) -> Reg {
        self.builder.binary(BinaryOp::Or, Num::U32, first, second, None)
    }

    fn return_statement(&mut self, expr: Option<&Expr>) -> Lowered<()> {
        let place = expr.map_or(Ok(Value::Void.into()), |expr| self.place(expr))?;
        let Some(mut returning) = self.frame.returning.take() else {
            return self.fail(CodeProblem::Misplaced("return".into()));
        };
        let ty = returning
            .result
            .as_ref()
            .map_or(returning.ty.clone(), |(variable, _)| self.type_of_value(variable));
        let value = self.load_as(place, &ty)?;
        let result = match returning.result.take() {
            Some(result) => result,
            None => self.aside(|lowerer| {
                let zero = lowerer
                    .zero(&lowerer.type_of_value(&value), Origins::of(Doubt::UnsetVariable))?;
                lowerer.new_variables(zero, lowerer.frame.key.with("result"))
            })?,
        };
        self.assign_variables(&result.0, value)?;
        self.builder.emit(Instruction::Exit(returning.label));
        returning.result = Some(result);
        self.frame.returning = Some(returning);
        Ok(())
    }
}
