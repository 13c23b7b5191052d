//! What to do with the pasted code, and then each group size and launch that was found in it.

use yew::prelude::*;

use super::needs::NeedField;
use super::pasted::Pasted;
use crate::app::Action;
use crate::check::code::Target;
use crate::kernel::files::place_of;
use crate::kernel::host::{Found, FoundKernel, FoundLaunch, Need, Spot};
use crate::model::{GroupSize, Launch, PerAxis};
use crate::paste::{Offer, OfferQuestion, Pairing, matching_kernel, run_request};
use crate::text::{Message, files, launch, paste as text};
use crate::typed;
use crate::ui::page::Page;
use crate::ui::widgets::{labelled, select};

pub struct Cards<'a> {
    pub page: &'a Page,
    pub pasted: &'a Pasted,
    pub found: &'a Found,
    pub on_edit: &'a Callback<Pasted>,
    pub on_close: &'a Callback<()>,
}

impl Cards<'_> {
    pub fn html(&self) -> Html {
        let Found { kernels, launches } = self.found;
        let usable: Vec<&FoundLaunch> =
            launches.iter().filter(|launch| launch.grid.is_some()).collect();
        let picked = usable.iter().find(|launch| Some(launch.spot.line) == self.pasted.launch);
        let call = picked.or(usable.first()).copied().filter(|_| !kernels.is_empty());
        let picked = kernels.iter().position(|kernel| Some(kernel.spot.line) == self.pasted.kernel);
        let kernel =
            picked.or_else(|| call.map_or(Some(0), |call| matching_kernel(self.found, call)));
        html! {
            <>
                if call.is_some() || kernels.iter().any(|kernel| kernel.entry.is_some()) {
                    { self.first_card(kernel, call, &usable) }
                }
                for kernel in kernels.iter().filter(|kernel| kernel.states_size) {
                    { self.kernel_card(kernel) }
                }
                for launch in launches {
                    { self.launch_card(launch, call) }
                }
            </>
        }
    }

    fn place(&self, line: u32, kernel: Option<&str>) -> Message {
        let (file, line) = place_of(line);
        let all = &self.pasted.files.all;
        let place = text::place(line, kernel);
        match all.get(file) {
            Some(own) if all.len() > 1 => text::in_file(files::name(file, &own.name), place),
            _ => place,
        }
    }

    fn close_with(&self, action: impl Fn(&str) -> Action + 'static) -> Callback<MouseEvent> {
        let dispatch = self.page.dispatch.clone();
        let on_close = self.on_close.clone();
        let files = self.pasted.files.clone();
        Callback::from(move |_| {
            dispatch.emit(action(&files.code()));
            on_close.emit(());
        })
    }

    /// The kernel to run, and the launch that goes with it.
    fn first_card(
        &self,
        chosen: Option<usize>,
        call: Option<&FoundLaunch>,
        usable: &[&FoundLaunch],
    ) -> Html {
        let Self { page, pasted, found, on_edit, .. } = self;
        let kernel = chosen.map(|at| &found.kernels[at]);
        let menu = |title: Message,
                    spots: Vec<(&Spot, Option<&str>)>,
                    chosen: Option<usize>,
                    choose: fn(&mut Pasted, u32)| {
            let options = spots
                .iter()
                .map(|(spot, name)| ("", page.plain(self.place(spot.line, *name))))
                .collect();
            let lines: Vec<u32> = spots.iter().map(|(spot, _)| spot.line).collect();
            let choose =
                pasted.on(on_edit, move |pasted, position: usize| choose(pasted, lines[position]));
            (spots.len() > 1 || chosen.is_none()).then(|| {
                labelled(
                    page.say(title.clone()),
                    select(page.plain(title), options, chosen, choose),
                )
            })
        };
        let kernels =
            found.kernels.iter().map(|kernel| (&kernel.spot, kernel.entry.as_deref())).collect();
        let kernel_menu =
            menu(text::KERNEL, kernels, chosen, |pasted, line| pasted.kernel = Some(line));
        let launch_menu = call.and_then(|call| {
            let position = usable.iter().position(|launch| std::ptr::eq(*launch, call));
            menu(
                text::HOST,
                usable.iter().map(|launch| (&launch.spot, None)).collect(),
                position,
                |pasted, line| {
                    pasted.launch = Some(line);
                    pasted.kernel = None;
                },
            )
        });
        let remark = match (call, kernel) {
            (Some(_), None) => Some(("problem", text::WHICH_KERNEL)),
            (Some(call), Some(_)) if call.kernel.is_none() && pasted.kernel.is_none() => {
                Some(("muted", text::ONLY_KERNEL))
            }
            _ => None,
        };
        let is_ready = |kernel: &&FoundKernel| {
            kernel.spot.is_resolved() || call.is_some_and(|call| call.spot.size.is_some())
        };
        html! {
            <div class="card pad pair" data-testid={if call.is_some() { "paste-pair" } else { "paste-kernel" }}>
                <div class="row">{ launch_menu.unwrap_or_default() }{ kernel_menu.unwrap_or_default() }</div>
                if let Some((class, remark)) = remark {
                    <p {class} data-testid="paste-pairing">{ page.say(remark) }</p>
                }
                if let Some(kernel) = kernel {
                    { self.run_offer(kernel, call) }
                }
                if let (Some(call), Some(kernel)) = (call, kernel.filter(is_ready)) {
                    { self.launch_offer(Some(kernel), call) }
                }
            </div>
        }
    }

    fn run_offer(&self, kernel: &FoundKernel, call: Option<&FoundLaunch>) -> Html {
        let page = self.page;
        let Some(entry) = &kernel.entry else { return Html::default() };
        let (own, call) = (kernel.clone(), call.cloned());
        let open = self.close_with(move |code| Action::OpenInRun {
            request: Box::new(run_request(code, &own, call.as_ref())),
            has_cost: false,
        });
        html! {
            <div class="row">
                { page.tested_button("primary", Some("paste-run"), text::run(entry), open) }
                <span class="muted">{ page.say(text::WHY_RUN) }</span>
            </div>
        }
    }

    fn card(&self, spot: &Spot, kernel: Option<&str>, groups: Option<PerAxis>, body: Html) -> Html {
        let page = self.page;
        html! {
            <div class="card pad" data-testid="paste-finding" data-numthreads={spot.size.map(|size| size.join(","))}
                data-dispatch={groups.map(|groups| groups.join(","))} data-kernel={kernel.map(str::to_owned)}>
                <p class="muted">{ page.say(self.place(spot.line, kernel)) }{ " · " }{ spot.api.spec().title }</p>
                if !spot.source.is_empty() {
                    <pre>{ &spot.source }</pre>
                }
                if let Some(trouble) = &spot.trouble {
                    { page.paragraph("problem", text::trouble(trouble)) }
                }
                { body }
            </div>
        }
    }

    fn kernel_card(&self, kernel: &FoundKernel) -> Html {
        let offer = Offer::of_kernel(kernel, &self.page.state.launch());
        let body = html! {
            <>
                if kernel.is_conditional {
                    { self.page.paragraph("muted", text::CONDITIONAL) }
                }
                { self.outcome(&offer, false, text::USE_SIZE) }
            </>
        };
        self.card(&kernel.spot, kernel.entry.as_deref(), None, body)
    }

    /// `paired` is the launch that the first card has.
    fn launch_card(&self, launch: &FoundLaunch, paired: Option<&FoundLaunch>) -> Html {
        let page = self.page;
        let groups = launch.grid.and_then(|grid| {
            let size = launch
                .spot
                .size
                .or((grid.unit == crate::model::launch::Unit::Groups).then_some(PerAxis::ONE))?;
            Some(Launch::new(GroupSize::new(size).ok()?, grid.unit, grid.counts).ok()?.groups().0)
        });
        let body = html! {
            <>
                if launch.rounds_down && paired != Some(launch) && (launch.grid.is_none() || paired.is_some()) {
                    { page.paragraph("limit", text::ROUNDS_DOWN) }
                }
                if let Some(offset) = &launch.offset {
                    <p class="limit" data-testid="paste-offset">{ page.say(text::offset(offset)) }</p>
                }
                if paired.is_none() {
                    { self.launch_offer(None, launch) }
                }
            </>
        };
        self.card(&launch.spot, None, groups, body)
    }

    fn launch_offer(&self, kernel: Option<&FoundKernel>, call: &FoundLaunch) -> Html {
        let Self { page, pasted, on_edit, .. } = self;
        let key = |question: OfferQuestion| format!("{} {}", question as usize, call.spot.source);
        let answer = |question: OfferQuestion| {
            Some(PerAxis::padded(
                &typed::sizes(pasted.replies.get(&key(question))?).ok()?.values,
                1,
            ))
        };
        let offer = Offer::of_launch(kernel, call, &answer);
        let field = |(question, need): &(OfferQuestion, Need)| {
            let (name, label, remarks) = text::question(*question);
            let own = key(*question);
            let field = NeedField {
                label: page.say(label),
                test_ids: ["paste-question", "paste-proposal"],
                remarks,
                typed: pasted.replies.get(&own),
                on_text: pasted.on(on_edit, move |pasted, text| {
                    drop(pasted.replies.insert(own.clone(), text))
                }),
            };
            field.html(page, &Need { name: name.to_owned(), ..need.clone() })
        };
        html! {
            <>
                <div class="stack">{ for offer.questions.iter().map(field) }</div>
                for &warning in &offer.warnings {
                    <p class="limit" data-testid="paste-warning">{ page.say(text::warning(warning)) }</p>
                }
                { self.outcome(&offer, true, text::USE_LAUNCH) }
            </>
        }
    }

    /// The numbers, and the buttons that apply them.
    fn outcome(&self, offer: &Offer, has_call: bool, label: Message) -> Html {
        let page = self.page;
        let pairing: Pairing = match offer.pairing {
            None => return Html::default(),
            Some(Err(error)) => return page.paragraph("problem", launch::size_error(error)),
            Some(Ok(pairing)) => pairing,
        };
        let apply = |opens_check: bool| {
            self.close_with(move |code| Action::Paste {
                pairing,
                target: Target::recognise(pairing.api, code),
                opens_check,
            })
        };
        html! {
            <>
                <p class="row found">
                    <code>{ pairing.api.size_code(&pairing.launch) }</code>
                    if has_call {
                        <code>{ pairing.api.call_code(&pairing.launch) }</code>
                    }
                </p>
                <div class="row">
                    if let Some(data) = pairing.data {
                        { page.tested_button("", Some("paste-check"), text::check_against(data), apply(true)) }
                    }
                    { page.tested_button("", Some("paste-apply"), label, apply(false)) }
                </div>
            </>
        }
    }
}
