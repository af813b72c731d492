//! One HTML file that plays a level or a pack, or shows a replay. Its sources are in `page/`.
//!
//! This crate is a part of Repop, with no stable API: programs should use the `repop` crate.

mod look;
mod script;
#[cfg(test)]
mod twin;

use repop_core::Item;
use repop_core::text::printable;

const TEMPLATE: &str = include_str!("../page/index.html");
const STYLE: &str = include_str!("../page/style.css");

/// The page for `item`, with any solutions that it has. A study gives only its level.
pub fn html(item: &Item) -> String {
    let title = if item.title().trim().is_empty() { "Repop" } else { item.title() };
    let head = [
        // A chat's preview of a link runs no script, so the title is written here.
        format!("<title>{}</title>", printable(title).replace('&', "&amp;").replace('<', "&lt;")),
        repop_formats::page::write(item),
        format!(r#"<script id="look" type="application/json">{}</script>"#, look::json()),
        format!("<style>\n{STYLE}</style>"),
        format!("<script type=\"module\">\n{}</script>", script::joined()),
    ];
    TEMPLATE.replacen("<!-- The title, the file, the look and the script -->", &head.join("\n"), 1)
}

/// The part of a link before its share code, from the page's `address` as typed. `None` if blank.
pub fn link_start(address: &str) -> Option<String> {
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
