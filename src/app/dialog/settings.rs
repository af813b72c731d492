//! The user's choices. Each takes effect, and is stored, as it is made.

use iced::widget::{Column, column};

use super::Message;
use crate::app::{App, Shared};
use crate::play::fitted_name;
use crate::store::{Settings, Theme};
use crate::text::printable;

#[derive(Clone, Debug)]
pub(in crate::app) enum Change {
    Name(String),
    Theme(Theme),
    Symbols(bool),
    Animation(bool),
    FileDialog(bool),
}

impl Change {
    fn apply(self, settings: &mut Settings) {
        match self {
            Self::Name(name) => settings.name = Some(fitted_name(&name)),
            Self::Theme(theme) => settings.theme = theme,
            Self::Symbols(on) => settings.symbols = on,
            Self::Animation(on) => settings.animation = on,
            Self::FileDialog(on) => settings.file_dialog = on,
        }
    }
}

impl App {
    pub(super) fn set(&mut self, change: Change) {
        change.clone().apply(&mut self.shared.settings);
        self.shared.store.change_settings(|settings| change.apply(settings));
        self.restyle(self.shared.look.scale);
    }
}

pub(super) fn view(shared: &Shared) -> Column<'_, Message> {
    let (look, settings) = (&shared.look, &shared.settings);
    let themes = [(Theme::System, "System"), (Theme::Dark, "Dark"), (Theme::Light, "Light")];
    let ways = [(true, "File dialog"), (false, "Typed path")];
    column![
        look.labelled(
            "Your name",
            look.field("Goes on your replays", settings.own_name(), |name| Message::Set(
                Change::Name(name)
            ))
        ),
        look.labelled(
            "Theme",
            look.choice(themes, settings.theme, |theme| Message::Set(Change::Theme(theme)))
        ),
        look.labelled(
            "Symbols",
            look.switch(settings.symbols, |on| Message::Set(Change::Symbols(on)))
        ),
        look.labelled(
            "Animation",
            look.switch(settings.animation, |on| Message::Set(Change::Animation(on)))
        ),
        look.labelled(
            "Open and save",
            look.choice(ways, settings.file_dialog, |on| Message::Set(Change::FileDialog(on)))
        ),
        look.dim(printable(&format!(
            "Your games and levels are kept in {}",
            shared.store.root().display()
        ))),
    ]
}
