//! One HTML file that plays a level or a pack, or shows a replay. Its sources are in `page/`.

mod look;
mod script;
#[cfg(test)]
mod twin;

use crate::formats::{self, Item};
use crate::level::{About, Pack};
use crate::library::Catalogue;
use crate::text::printable;

const TEMPLATE: &str = include_str!("../page/index.html");
const STYLE: &str = include_str!("../page/style.css");

/// The page for `item`, with any solutions that it has. A study gives only its level.
pub(crate) fn html(item: &Item) -> String {
    let title = match item {
        Item::Pack(pack) => pack.title(),
        item => item.levels()[0].title(),
    };
    let title = if title.trim().is_empty() { "Repop" } else { title };
    let head = [
        // A chat's preview of a link runs no script, so the title is written here.
        format!("<title>{}</title>", printable(title).replace('&', "&amp;").replace('<', "&lt;")),
        formats::page::write(item),
        format!(r#"<script id="look" type="application/json">{}</script>"#, look::json()),
        format!("<style>\n{STYLE}</style>"),
        format!("<script type=\"module\">\n{}</script>", script::joined()),
    ];
    TEMPLATE.replacen("<!-- The title, the file, the look and the script -->", &head.join("\n"), 1)
}

/// The built-in levels as one pack.
pub(crate) fn built_in() -> Item {
    let collections = Catalogue::built_in().collections;
    let cards = collections.iter().flat_map(|collection| collection.cards.iter());
    let pack = Pack::new(About::titled("Repop"), cards.map(|card| card.level.clone()).collect());
    Item::Pack(pack.expect("the built-in levels fit a pack"))
}
