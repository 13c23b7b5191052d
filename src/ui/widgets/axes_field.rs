//! Three numbers inside a line of code. What is being typed is kept apart from what it means.

use yew::prelude::*;

use super::{Edit, TextInput, input_problem};
use crate::model::{Axis, PerAxis, SizeError};
use crate::syntax::typed::{self, TypedError};
use crate::text::{Message, launch as text};
use crate::ui::page::Page;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    /// Starts each input's test id.
    pub name: &'static str,
    pub label: Message,
    pub parts: [&'static str; 4],
    pub values: PerAxis,
    /// Takes new values, or says why not.
    pub apply: Callback<PerAxis, Result<(), SizeError>>,
    /// Shows the label, for numbers that are not in a line of code.
    #[prop_or_default]
    pub is_named: bool,
    /// The line underneath.
    #[prop_or_default]
    pub children: Html,
}

#[derive(Clone, Default)]
struct Draft {
    text: Option<String>,
    problem: Option<Message>,
    remark: Option<Message>,
    /// A number that was only too large together with the other axes.
    waiting: Option<u64>,
}

type Drafts = PerAxis<Draft>;

fn edited(
    drafts: &Drafts,
    values: PerAxis,
    apply: &Callback<PerAxis, Result<(), SizeError>>,
    axis: Axis,
    edit: Edit,
    typed: String,
) -> Drafts {
    let mut drafts = drafts.clone();
    let is_final = edit != Edit::Typed;
    let read = typed::sizes(&typed);
    drafts[axis] = Draft { text: Some(typed), ..Draft::default() };
    match read {
        Err(TypedError::Unfinished) if !is_final => {}
        Err(error) => drafts[axis].problem = Some(text::typed_error(&error)),
        Ok(sizes) if sizes.is_tuple => {
            let all = PerAxis::padded(&sizes.values, 1);
            match is_final.then(|| apply.emit(all)) {
                None => drafts[axis].remark = Some(text::pending_axes(&all.to_array())),
                Some(Err(error)) => drafts[axis].problem = Some(text::size_error(error)),
                Some(Ok(())) => {
                    drafts = Drafts::default();
                    drafts[axis].remark = sizes.note.map(text::size_note);
                }
            }
        }
        Ok(sizes) => {
            drafts[axis].waiting = Some(sizes.values[0]);
            let with_waiting = |axes: &[Axis]| {
                PerAxis::from_fn(|at| {
                    drafts[at].waiting.filter(|_| axes.contains(&at)).unwrap_or(values[at])
                })
            };
            let tries: [&[Axis]; 2] = [&Axis::ALL, &[axis]];
            let taken = apply
                .emit(with_waiting(tries[0]))
                .map(|()| tries[0])
                .or_else(|_| apply.emit(with_waiting(tries[1])).map(|()| tries[1]));
            match taken {
                Ok(axes) => {
                    for &at in axes {
                        if drafts[at].waiting.take().is_some() && (at != axis || is_final) {
                            drafts[at] = Draft::default();
                        }
                    }
                    drafts[axis].remark = sizes.note.map(text::size_note);
                }
                Err(error) => drafts[axis].problem = Some(text::size_error(error)),
            }
        }
    }
    drafts
}

#[component]
pub fn AxesField(props: &Props) -> Html {
    let Props { page, name, label, parts, values, apply, is_named, children } = props;
    let drafts = use_state(Drafts::default);
    let input = |axis: Axis| {
        let at = axis;
        let draft = &drafts[axis];
        let drafts = drafts.clone();
        let values = *values;
        let apply = apply.clone();
        let input = TextInput {
            value: draft.text.clone().unwrap_or_else(|| values[at].to_string()),
            label: Some(page.plain(text::on_axis(label.clone(), axis))),
            test_id: Some(format!("{name}-{}", axis.name())),
            is_invalid: draft.problem.is_some(),
            is_read_only: page.state.is_locked,
            is_snug: true,
            ..TextInput::default()
        };
        input.html(Callback::from(move |(edit, typed)| {
            // Passing through a field changes nothing.
            if drafts[at].text.is_some() || matches!(edit, Edit::Typed | Edit::Pasted) {
                drafts.set(edited(&drafts, values, &apply, at, edit, typed));
            }
        }))
    };
    // A comma stays with the number before it when the line wraps.
    let after = |axis: Axis| match parts[axis as usize + 1] {
        closing if axis == Axis::Z => closing,
        next => &next[..usize::from(next.starts_with(','))],
    };
    html! {
        <div class="axes" role="group" aria-label={page.plain(label.clone())}>
            <div class="call">
                if *is_named {
                    <span class="name">{ page.say(label.clone()) }</span>
                }
                for axis in Axis::ALL {
                    <span>{ parts[axis as usize].trim_start_matches(',') }{ input(axis) }{ after(axis) }</span>
                }
            </div>
            <div class="totals">{ children.clone() }</div>
            for draft in (*drafts).clone().to_array() {
                if let Some(problem) = draft.problem.as_ref() {
                    { input_problem(page.locale, problem) }
                }
                if let Some(remark) = draft.remark.clone() {
                    { page.paragraph("remark", remark) }
                }
            }
        </div>
    }
}
