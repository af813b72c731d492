//! The user's choices, kept in `settings.json`.

use serde::{Deserialize, Serialize};

use super::{Store, write};
use crate::files::FileError;
use crate::json::Header;
use crate::{ReadError, text};

const VERSION: i64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Theme {
    #[default]
    System,
    Dark,
    Light,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    format: String,
    version: i64,
    /// The name on replays. `None` until the user has been asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub theme: Theme,
    pub symbols: bool,
    pub animation: bool,
    /// Whether Open and Save use the system's dialog, and not a typed path.
    pub file_dialog: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: "repop-settings".to_owned(),
            version: VERSION,
            name: None,
            theme: Theme::System,
            symbols: true,
            animation: true,
            file_dialog: true,
        }
    }
}

impl Settings {
    pub fn own_name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }
}

impl Store {
    /// The stored settings, or the defaults if they cannot be had.
    pub fn settings(&self) -> Settings {
        self.read_settings().map_err(|error| (self.report)(error.to_string())).unwrap_or_default()
    }

    /// Applies `change` to what is on the disk by then, so another window's changes stay.
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings) + Send + 'static) {
        self.later(|store| {
            let mut settings = store.read_settings()?;
            change(&mut settings);
            let json =
                serde_json::to_vec_pretty(&settings).expect("settings have only string keys");
            write(&store.root.join("settings.json"), &json)
        });
    }

    fn read_settings(&self) -> Result<Settings, FileError> {
        let path = self.root.join("settings.json");
        if !path.is_file() {
            return Ok(Settings::default());
        }
        let parse = |bytes: &[u8]| {
            let text = text::decode(bytes)?;
            Header::of(&text)?.check(VERSION)?;
            serde_json::from_str(&text).map_err(ReadError::new)
        };
        Ok(self.load(&path, parse)?.unwrap_or_default())
    }
}
