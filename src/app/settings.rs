//! The user's choices. Each is one key of `settings.json`, so a bad value loses no other.

use repop_core::level::{Game, RuleSet};
use repop_core::play::{Seating, fitted_name};
use repop_data::store::Store;
use repop_picture::Guide;
use repop_solve::generate::{Demand, USUAL_COLOURS, usual_size};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Theme {
    #[default]
    System,
    Dark,
    Light,
}

/// One key of the file, with its value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Setting {
    Name(String),
    Theme(Theme),
    Symbols(bool),
    Animation(bool),
    Sound(bool),
    Volume(u8),
    Guide(Guide),
    FileDialog(bool),
    PageAddress(String),
    WindowSize([u32; 2]),
    Generate(Choices),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Settings {
    /// The name on replays. `None` until the user has been asked.
    pub name: Option<String>,
    pub theme: Theme,
    pub symbols: bool,
    pub animation: bool,
    pub sound: bool,
    /// From 0 to 100.
    pub volume: u8,
    pub guide: Guide,
    /// Whether Open and Save use the system's dialog, and not a typed path.
    pub file_dialog: bool,
    /// Where a web page of Repop's is hosted, as typed. Blank for nowhere.
    pub page_address: String,
    pub window_size: Option<[u32; 2]>,
    pub generate: Choices,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            theme: Theme::System,
            symbols: true,
            animation: true,
            sound: true,
            volume: 70,
            guide: Guide::Full,
            file_dialog: true,
            page_address: String::new(),
            window_size: None,
            generate: Choices::default(),
        }
    }
}

impl Settings {
    /// The stored settings, with the default for each key that is missing or not understood.
    /// `None` if there are none, or the file cannot be read.
    pub fn of(store: &Store) -> Option<Self> {
        let stored = Some(store.settings()).filter(|keys| !keys.is_empty())?;
        let mut settings = Self::default();
        let read = |(key, value): (String, Value)| Setting::deserialize(json!({ key: value })).ok();
        for setting in stored.into_iter().filter_map(read) {
            settings.set(setting);
        }
        Some(settings)
    }

    pub fn own_name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Name(name) => self.name = Some(fitted_name(&name)),
            Setting::Theme(theme) => self.theme = theme,
            Setting::Symbols(on) => self.symbols = on,
            Setting::Animation(on) => self.animation = on,
            Setting::Sound(on) => self.sound = on,
            Setting::Volume(volume) => self.volume = volume.min(100),
            Setting::Guide(guide) => self.guide = guide,
            Setting::FileDialog(on) => self.file_dialog = on,
            Setting::Generate(choices) => self.generate = choices,
            Setting::PageAddress(address) => self.page_address = address,
            Setting::WindowSize(size) => self.window_size = Some(size),
        }
    }
}

/// What the user last asked of the generator, to offer again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Choices {
    /// Only for a random game, as are `rules`, `size` and `seating`. In the editor, the level decides.
    pub game: Game,
    /// For SameGame. `None` is the standard rules.
    #[serde(default)]
    pub rules: Option<RuleSet>,
    pub size: (usize, usize),
    pub seating: Seating,
    pub colours: usize,
    pub demand: Demand,
}

impl Default for Choices {
    fn default() -> Self {
        let game = Game::SameGame;
        Self {
            game,
            rules: None,
            size: usual_size(game),
            seating: Seating::Solo,
            colours: USUAL_COLOURS,
            demand: Demand::Clearable,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_that_is_not_understood_costs_only_itself_and_survives_a_save() {
        let home = tempfile::tempdir().unwrap();
        let (store, path) = (Store::new(home.path(), drop), home.path().join("settings.json"));
        let stored = r#"{"name": "Me", "theme": "sepia", "scent": [1], "symbols": false}"#;
        std::fs::write(&path, stored).unwrap();
        store.keep_setting(Setting::Animation(false));
        store.flush();
        let name = Some("Me".to_owned());
        let expected = Settings { name, symbols: false, animation: false, ..Settings::default() };
        assert_eq!(Settings::of(&store), Some(expected));
        let kept: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert_eq!((&kept["theme"], &kept["scent"][0]), (&"sepia".into(), &1.into()));

        std::fs::write(&path, r#"{"version": 2}"#).unwrap();
        store.keep_setting(Setting::Animation(false));
        store.flush();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), r#"{"version": 2}"#);
    }
}
