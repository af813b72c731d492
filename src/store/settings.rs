//! The user's choices, kept in `settings.json`. Each key stands or falls alone.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Store;
use super::shelves::write;
use crate::design::generate::Choices;
use crate::files::FileError;
use crate::picture::Guide;
use crate::play::fitted_name;
use crate::{ReadError, text};

const FILE: &str = "settings.json";
const VERSION: i64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Theme {
    #[default]
    System,
    Dark,
    Light,
}

/// One key of the file, with its value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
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
pub(crate) struct Settings {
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

impl Store {
    /// The stored settings, with the default for each that is missing or not understood.
    pub fn settings(&self) -> Settings {
        let keys = self.or_report(self.stored_settings()).unwrap_or_default();
        let mut settings = Settings::default();
        let read = |(key, value): (String, Value)| Setting::deserialize(json!({ key: value })).ok();
        keys.into_iter().filter_map(read).for_each(|setting| settings.set(setting));
        settings
    }

    /// Changes one key of what is on the disk by then, so that those of another window or a newer
    /// Repop stay.
    pub fn keep_setting(&self, setting: Setting) {
        self.later(move |store| {
            let _turn = store.take_turn()?;
            let mut keys = store.stored_settings()?;
            let changes = [json!({"format": "repop-settings", "version": VERSION}), json!(setting)];
            keys.extend(changes.iter().filter_map(Value::as_object).flat_map(Map::clone));
            write(&store.root().join(FILE), format!("{:#}\n", Value::Object(keys)).as_bytes())
        });
    }

    fn stored_settings(&self) -> Result<Map<String, Value>, FileError> {
        let parse = |bytes: &[u8]| {
            let keys: Map<String, Value> =
                serde_json::from_str(&text::decode(bytes)?).map_err(ReadError::new)?;
            match keys.get("version").and_then(Value::as_i64) {
                Some(version) if version > VERSION => {
                    Err(ReadError::new(format!("it is version {version}")))
                }
                _ => Ok(keys),
            }
        };
        Ok(self.load_path(&self.root().join(FILE), parse)?.unwrap_or_default())
    }
}
