//! A page for hosting, which a phone can add to its home screen and play offline.

use repop_core::Item;
use repop_picture::{Palette, app_icon, svg, to_png};
use serde_json::json;

use super::{Options, page, title};

const LINKS: &str = r#"<link rel="manifest" href="manifest.json" />
<link rel="icon" href="icon.png" />
<link rel="apple-touch-icon" href="icon.png" />"#;
const ICON_SIDE: u32 = 512;

/// The name and the contents of each file in the folder to host.
pub fn site(item: &Item, options: Options) -> [(&'static str, Vec<u8>); 4] {
    let sizes = format!("{ICON_SIDE}x{ICON_SIDE}");
    let manifest = json!({
        "name": title(item.title()),
        "start_url": ".",
        "display": "standalone",
        "background_color": svg::colour(Palette::DARK.background),
        "icons": [{ "src": "icon.png", "sizes": sizes, "type": "image/png", "purpose": "any maskable" }],
    });
    [
        ("index.html", page(item, options, LINKS).into()),
        ("manifest.json", manifest.to_string().into()),
        ("icon.png", to_png(&app_icon(ICON_SIDE))),
        ("offline.js", include_bytes!("../page/src/offline.js").into()),
    ]
}
