//! Every API's names, side by side.

use strum::VariantArray;
use yew::prelude::*;

use crate::app::Language;
use crate::model::{Api, IdKind};
use crate::text::{Locale, Message, explore as text};
use crate::ui::markup::id_class;
use crate::ui::page::Page;

pub fn table(page: &Page) -> Html {
    let code = |name: Option<&'static str>| {
        name.map_or_else(|| page.say(text::NO_BUILTIN), |name| html! { <code>{ name }</code> })
    };
    let row = |title: Message, class: &'static str, cell: &dyn Fn(Api) -> Html| {
        html! {
            <tr {class}>
                <th scope="row">{ page.say(title) }</th>
                for &api in Api::VARIANTS {
                    <td>{ cell(api) }</td>
                }
            </tr>
        }
    };
    let id = |api: Api, kind: IdKind| match api.id(kind).expression {
        Some(expression) => html! { <>{ code(None) }<br />{ code(Some(expression)) }</> },
        None => code(Some(api.id(kind).name)),
    };
    let words =
        |api: Api| Html::from(Locale { language: Language::English, api }.plain(&text::nouns(api)));
    let [size, count, call, nouns] = text::NAME_ROWS;
    let body = html! {
        <>
            <div class="scrolls" tabindex="0" role="region" aria-label={page.plain(text::NAMES)}>
                <table>
                    <tr>
                        <td />
                        for api in Api::VARIANTS {
                            <th scope="col">{ api.spec().title }</th>
                        }
                    </tr>
                    for &kind in IdKind::VARIANTS {
                        { row(text::id_title(kind), id_class(kind), &|api| id(api, kind)) }
                    }
                    { row(size, "", &|api| code(api.spec().size_builtin)) }
                    { row(count, "", &|api| code(api.spec().count_builtin)) }
                    { row(call, "", &|api| page.say(text::call_counts(api))) }
                    { row(nouns, "", &words) }
                </table>
            </div>
            { page.paragraph("muted", text::NAME_NOTES) }
        </>
    };
    page.details("card pad names", text::NAMES, body)
}
