//! One HTML file that plays a level or a pack, or shows a replay. Its sources are in `page/`.
//!
//! This crate is a part of Repop, with no stable API: programs should use the `repop` crate.

mod contest;
mod script;
mod site;

use data_encoding::BASE64;
use repop_core::Item;
use repop_core::text::printable;

pub use contest::{Served, results, served};
pub use site::site;

const TEMPLATE: &str = include_str!("../page/index.html");
const STYLE: &str = include_str!("../page/style.css");
/// The crate `engine` as gzipped WebAssembly. `crates/engine/build` writes it.
const ENGINE: &[u8] = include_bytes!("../page/engine.wasm.gz");

/// What the author of a page chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether players can ask for hints and reviews.
    pub hints: bool,
    /// Whether a pack's menu starts with the daily boards. More always leads to them.
    pub dailies: bool,
}

/// With no icon named, a browser would ask for one.
const NO_ICON: &str = r#"<link rel="icon" href="data:," />"#;

/// The page for `item`, with any solutions that it has.
pub fn html(item: &Item, options: Options) -> String {
    page(item, options, NO_ICON)
}

fn title(given: &str) -> String {
    printable(if given.trim().is_empty() { "Repop" } else { given })
}

fn page(item: &Item, options: Options, links: &str) -> String {
    let head = format!("{links}\n{}", repop_formats::page::write(item));
    assemble(item.title(), &head, options, STYLE, &script::joined(&[]))
}

/// The template, with its `head` and all else that a page has.
fn assemble(name: &str, head: &str, options: Options, style: &str, script: &str) -> String {
    let Options { hints, dailies } = options;
    let head = [
        // A chat's preview of a link runs no script, so the title is written here.
        format!("<title>{}</title>", title(name).replace('&', "&amp;").replace('<', "&lt;")),
        head.to_owned(),
        format!("<style>{style}</style>"),
        format!(
            r#"<script id="engine" type="text/plain" data-hints="{hints}" data-dailies="{dailies}">{}</script>"#,
            BASE64.encode(ENGINE)
        ),
        format!("<script type=\"module\">{script}</script>"),
    ];
    let place = "<!-- The title, the icon, the file, the engine and the script -->";
    TEMPLATE.replacen(place, &head.join("\n"), 1)
}

/// The part of a link before its share code, from the page's `address` as typed.
///
/// A blank address stands for the one that `REPOP_PAGE` gave when Repop was built, if any.
pub fn link_start(address: &str) -> Option<String> {
    let address =
        option_env!("REPOP_PAGE").filter(|_| address.trim().is_empty()).unwrap_or(address);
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
        assert_eq!(link_start(" ").is_some(), option_env!("REPOP_PAGE").is_some());
    }
}
