//! `settings.json`. The store keeps its keys, and the window gives them their meaning.

use repop_core::{ReadError, ReadErrorKind, text};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Store;
use super::shelves::write;
use crate::files::FileError;

const FILE: &str = "settings.json";
const VERSION: i64 = 1;

impl Store {
    /// The stored keys and values. A file that cannot be read is reported, and has none.
    pub fn settings(&self) -> Map<String, Value> {
        self.or_report(self.stored_settings()).unwrap_or_default()
    }

    /// Sets the keys of the object `setting`. The file is read again first, so that the keys of
    /// another window or a newer Repop stay.
    pub fn keep_setting(&self, setting: impl Serialize) {
        let changes = [json!({"format": "repop-settings", "version": VERSION}), json!(setting)];
        self.persist(self.root().join(FILE), move |store| {
            let _turn = store.take_turn()?;
            let mut keys = store.stored_settings()?;
            keys.extend(changes.iter().filter_map(Value::as_object).flat_map(Map::clone));
            write(&store.root().join(FILE), format!("{:#}\n", Value::Object(keys)).as_bytes())
        });
    }

    fn stored_settings(&self) -> Result<Map<String, Value>, FileError> {
        let parse = |bytes: &[u8]| {
            let keys: Map<String, Value> =
                serde_json::from_str(&text::decode(bytes)?).map_err(ReadError::new)?;
            match keys.get("version").and_then(Value::as_i64) {
                Some(version) if version > VERSION => Err(ReadError::of_kind(
                    ReadErrorKind::NeedsNewer,
                    format!("it is version {version}"),
                )),
                _ => Ok(keys),
            }
        };
        Ok(self.load_path(&self.root().join(FILE), parse)?.unwrap_or_default())
    }
}
