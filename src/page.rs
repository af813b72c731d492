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
    let title = if item.title().trim().is_empty() { "Repop" } else { item.title() };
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

/// What goes before a code, in a link to the page at `address` as someone typed or pasted that.
pub(crate) fn link_start(address: &str) -> Option<String> {
    let page = address.split('#').next().unwrap_or_default().trim().replace(' ', "%20");
    let scheme = if page.contains("://") { "" } else { "https://" };
    (!page.is_empty()).then(|| format!("{scheme}{page}#"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_taken_as_people_give_it() {
        for address in ["https://example.org/a%20b/", " example.org/a b/#repop1:aaaa\n"] {
            assert_eq!(link_start(address).unwrap(), "https://example.org/a%20b/#");
        }
        assert_eq!(link_start(" "), None);
    }
}
