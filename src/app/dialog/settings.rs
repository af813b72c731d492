//! The user's choices. Each is a message, and takes effect as it is made.

use iced::widget::{Column, column};
use repop_core::text::printable;
use repop_picture::Guide;

use crate::app::settings::{Setting, Theme};
use crate::app::shared::Shared;

pub(super) fn view(shared: &Shared) -> Column<'_, Setting> {
    let (look, settings) = (&shared.look, &shared.settings);
    let themes = [(Theme::System, "System"), (Theme::Dark, "Dark"), (Theme::Light, "Light")];
    let guides = [(Guide::Full, "Full"), (Guide::Short, "Short"), (Guide::Off, "Off")];
    let ways = [(true, "File dialog"), (false, "Typed path")];
    let folder = shared.store().root().display();
    let name = look.field("Goes on your replays", settings.own_name(), Setting::Name);
    let volume = |tenths| Setting::Volume(10 * tenths as u8);
    let way = look.choice(ways, settings.file_dialog, Setting::FileDialog);
    let hint = "Its address, for links in Share";
    let address = look.field(hint, &settings.page_address, Setting::PageAddress);
    column![
        look.labelled("Your name", name),
        look.labelled("Theme", look.choice(themes, settings.theme, Setting::Theme)),
        look.labelled("Symbols", look.switch(settings.symbols, Setting::Symbols)),
        look.labelled("Animation", look.switch(settings.animation, Setting::Animation)),
        look.labelled("Sound", look.switch(settings.sound, Setting::Sound)),
        look.labelled("Volume", look.slider(10, u32::from(settings.volume) / 10, volume)),
        look.labelled("Aiming guide", look.choice(guides, settings.guide, Setting::Guide)),
        look.labelled("Open and save", way),
        look.labelled("Hosted page", address),
        look.dim(printable(&format!("Your games and levels are kept in {folder}"))),
    ]
}
