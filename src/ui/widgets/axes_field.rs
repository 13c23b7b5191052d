//! Three numbers inside a line of code. What is being typed is kept apart from what it means.

use yew::prelude::*;

use super::controls::input_problem;
use super::text_input::{Edit, TextInput};
use crate::app::{Action, StageAction};
use crate::model::{Axis, Launch, PerAxis, SizeError};
use crate::text::{Message, launch as text};
use crate::typed::{self, LaunchField, Sizes, TypedError};
use crate::ui::page::Page;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    /// Starts each input's test id.
    pub name: &'static str,
    pub label: Message,
    pub parts: [&'static str; 4],
    pub values: PerAxis,
    /// What new values would do, or why they cannot be taken.
    pub action: Callback<PerAxis, Result<Action, SizeError>>,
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
    is_finished: bool,
    /// A number that is not in force for good. It may only be too large beside the other axes.
    pending: Option<u64>,
}

/// Half-typed text belongs to one launch and one call, and goes when either is replaced.
#[derive(Default)]
struct Drafts {
    belong_to: (u32, &'static str),
    axes: PerAxis<Draft>,
}

impl Drafts {
    fn new(props: &Props, axes: PerAxis<Draft>) -> Self {
        Self { belong_to: (props.page.state.revision, props.name), axes }
    }

    fn current(&self, props: &Props) -> PerAxis<Draft> {
        if self.belong_to == (props.page.state.revision, props.name) {
            self.axes.clone()
        } else {
            PerAxis::default()
        }
    }
}

/// One change to one of the three fields.
struct AxisEdit<'a> {
    props: &'a Props,
    drafts: PerAxis<Draft>,
    axis: Axis,
    is_finished: bool,
}

impl AxisEdit<'_> {
    fn dispatch(&self, action: Action) {
        self.props.page.dispatch.emit(action);
    }

    fn read(&mut self, typed: String) {
        let sizes = typed::sizes(&typed);
        self.drafts[self.axis] =
            Draft { text: Some(typed), is_finished: self.is_finished, ..Draft::default() };
        let problem = match sizes {
            Ok(sizes) if sizes.is_tuple || sizes.axis.is_some_and(|axis| axis != self.axis) => {
                self.set_axes(&sizes).err().map(text::size_error)
            }
            Ok(sizes) => self.set_own_axis(&sizes).err().map(text::size_error),
            Err(TypedError::Unfinished) if !self.is_finished => {
                self.dispatch(Action::Preview(None));
                None
            }
            Err(error) => Some(text::typed_error(&error)),
        };
        if problem.is_some() {
            self.dispatch(Action::Preview(None));
            self.drafts[self.axis].problem = problem;
        }
    }

    /// A lone number takes effect as it is typed.
    fn set_own_axis(&mut self, sizes: &Sizes) -> Result<(), SizeError> {
        let Props { values, action, .. } = self.props;
        let value = sizes.values[0];
        self.drafts[self.axis].pending = Some(value);
        let all_pending =
            action.emit(PerAxis::from_fn(|axis| self.drafts[axis].pending.unwrap_or(values[axis])));
        let combined_error = all_pending.as_ref().err().copied();
        let accepted = all_pending.or_else(|_| action.emit(values.with(self.axis, value)))?;
        self.dispatch(Action::Preview(Some(Box::new(accepted))));
        if self.is_finished {
            self.dispatch(Action::FinishPreview);
        }
        for axis in Axis::ALL {
            let draft = &mut self.drafts[axis];
            if draft.pending.is_none() {
                continue;
            }
            draft.problem =
                if axis == self.axis { None } else { combined_error.map(text::size_error) };
            if self.is_finished && draft.problem.is_none() {
                *draft = Draft::default();
            }
        }
        self.drafts[self.axis].remark = sizes.note.map(text::size_note);
        Ok(())
    }

    /// Text that reaches other fields waits until it is finished.
    fn set_axes(&mut self, sizes: &Sizes) -> Result<(), SizeError> {
        let Props { page, values, action, .. } = self.props;
        let all = match sizes.axis {
            Some(axis) => values.with(axis, sizes.values[0]),
            None => PerAxis::padded(&sizes.values, 1),
        };
        let api = page.state.api;
        let launch = page.state.launch();
        let (action, hint) = match sizes.field {
            None => (action.emit(all)?, text::pending_axes(&all.to_array())),
            Some(LaunchField::GroupSize) => {
                let launch = launch.with_size(all)?;
                (
                    Action::Stage(StageAction::Launch(launch)),
                    text::pending_line(api.size_code(&launch)),
                )
            }
            Some(LaunchField::Call(unit)) => {
                let launch = Launch::new(launch.size(), unit, all)?;
                (
                    Action::Stage(StageAction::Launch(launch)),
                    text::pending_line(api.call_code(&launch)),
                )
            }
        };
        self.dispatch(Action::Preview(None));
        if self.is_finished {
            self.dispatch(action);
            self.drafts = PerAxis::default();
            self.drafts[self.axis].remark = sizes.note.map(text::size_note);
        } else {
            self.drafts[self.axis].remark = Some(hint);
        }
        Ok(())
    }
}

fn on_edit(props: &Props, stored: &UseStateHandle<Drafts>, axis: Axis) -> Callback<(Edit, String)> {
    let props = props.clone();
    let stored = stored.clone();
    Callback::from(move |(edit, typed): (Edit, String)| {
        let mut change = AxisEdit {
            props: &props,
            drafts: stored.current(&props),
            axis,
            is_finished: edit != Edit::Typed,
        };
        // Passing through a field changes nothing.
        if change.drafts[axis].text.is_some() || matches!(edit, Edit::Typed | Edit::Pasted) {
            change.read(typed);
        }
        if edit == Edit::Left {
            change.drafts[axis].remark = None;
        }
        stored.set(Drafts::new(&props, change.drafts));
    })
}

/// A line of code with something in the place of each of its three numbers.
pub fn call_line(parts: &[&'static str; 4], input: &dyn Fn(Axis) -> Html) -> Html {
    // A comma stays with the number before it when the line wraps.
    let after = |axis: Axis| match parts[axis as usize + 1] {
        closing if axis == Axis::Z => closing,
        next if next.starts_with(',') => ",",
        _ => "",
    };
    html! {
        for axis in Axis::ALL {
            <span>{ parts[axis as usize].trim_start_matches(',') }{ input(axis) }{ after(axis) }</span>
        }
    }
}

#[component]
pub fn AxesField(props: &Props) -> Html {
    let Props { page, name, label, parts, values, is_named, children, .. } = props;
    let stored = use_state(Drafts::default);
    let drafts = stored.current(props);
    let input = |axis: Axis| {
        let draft = &drafts[axis];
        let input = TextInput {
            value: draft.text.clone().unwrap_or_else(|| values[axis].to_string()),
            label: Some(page.plain(text::on_axis(label.clone(), axis))),
            test_id: Some(format!("{name}-{}", axis.name())),
            is_invalid: draft.problem.is_some(),
            is_read_only: page.state.is_locked,
            is_snug: true,
            ..TextInput::default()
        };
        input.html(on_edit(props, &stored, axis))
    };
    html! {
        <div class="axes" role="group" aria-label={page.plain(label.clone())}>
            <div class="call">
                if *is_named {
                    <span class="name">{ page.say(label.clone()) }</span>
                }
                { call_line(parts, &input) }
            </div>
            <div class="totals">{ children.clone() }</div>
            // What comes and goes with each key floats over the page, so that nothing moves.
            <div class="floating">
                for draft in Axis::ALL.map(|axis| &drafts[axis]) {
                    if let Some(problem) = draft.problem.as_ref() && !draft.is_finished {
                        { input_problem(page.locale, problem) }
                    }
                    if let Some(remark) = draft.remark.clone() {
                        { page.paragraph("remark", remark) }
                    }
                }
            </div>
            for draft in Axis::ALL.map(|axis| &drafts[axis]) {
                if let Some(problem) = draft.problem.as_ref() && draft.is_finished {
                    { input_problem(page.locale, problem) }
                }
            }
        </div>
    }
}
