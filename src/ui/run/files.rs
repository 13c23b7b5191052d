//! The open files over the editor, and under it those that the code includes in vain.

use yew::prelude::*;

use crate::app::run::RunAction;
use crate::kernel::files::SourceFile;
use crate::run::RunResults;
use crate::text::files as text;
use crate::ui::page::Page;
use crate::ui::widgets::file_tabs;

pub fn tabs(page: &Page, files: &[SourceFile], shown: usize) -> Html {
    let names = files.iter().map(|file| file.name).enumerate().collect();
    let on_close = (!page.state.is_locked).then(|| page.on_run(RunAction::CloseFile));
    html! {
        if files.len() > 1 {
            { file_tabs(page, names, shown, page.on_run(RunAction::ShowFile), on_close) }
        }
    }
}

/// A missing header matters only if something could not be read or judged.
pub fn missing(page: &Page, results: &RunResults) -> Html {
    let names = results.setup.as_ref().map_or(&[][..], |setup| &setup.missing_files);
    let add = |name: &String| {
        let own = name.clone();
        page.button("link", text::add(name), page.on_run(move |_| RunAction::AddFile(own.clone())))
    };
    html! {
        if !names.is_empty() && !page.state.is_locked && results.may_lack_headers() {
            <p class="row muted missing-files" data-testid="missing-files">{ page.say(text::MISSING) }{ for names.iter().map(add) }</p>
        }
    }
}
