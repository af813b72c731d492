//! Levels in playing order, as one file.

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, VariantNames};

use super::document::unless_empty;
use super::{About, LEVEL_VERSION, Level};
use crate::json::{self, Integer, List, Schema, present, unknown_name};
use crate::{ReadError, text};

/// The `format` of a pack's file.
pub const PACK_FORMAT: &str = "repop-pack";

const SCHEMA: Schema = Schema { name: PACK_FORMAT, version: 1, level_version: LEVEL_VERSION };

/// The most levels in a pack.
pub const MAX_LEVELS: usize = 1_000;

/// One to 1,000 levels in playing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    about: About,
    levels: Vec<Level>,
}

#[derive(Clone, Copy, Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
enum Format {
    #[strum(serialize = "repop-pack")]
    Pack,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PackDocument {
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    format: Format,
    levels: List<Level, MAX_LEVELS>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    version: Integer<1, { SCHEMA.version }>,
}

impl Pack {
    /// An untitled pack of `levels`, in playing order.
    ///
    /// # Errors
    /// Unless there are 1 to 1,000 levels.
    pub fn from_levels(levels: Vec<Level>) -> Result<Self, ReadError> {
        Self::new(About::default(), levels)
    }

    /// Reads the contents of a `.pack.json` file.
    ///
    /// # Errors
    /// If it is not a pack that this version can read, with every level in it.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Self::parse(&text::decode(bytes.as_ref())?)
    }

    /// The contents of the pack's `.pack.json` file.
    pub fn to_json(&self) -> String {
        json::readable(&self.document())
    }

    /// The levels, in playing order.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The pack's title, which may be empty.
    pub fn title(&self) -> &str {
        &self.about.title
    }

    /// The pack's author, which may be empty.
    pub fn author(&self) -> &str {
        &self.about.author
    }

    /// The author's note, which may be empty.
    pub fn note(&self) -> &str {
        &self.about.note
    }
}

#[doc(hidden)]
impl Pack {
    pub fn new(about: About, levels: Vec<Level>) -> Result<Self, ReadError> {
        about.check()?;
        if !(1..=MAX_LEVELS).contains(&levels.len()) {
            let cause = format!("levels: there are {}, and the limit is 1 to 1,000", levels.len());
            return Err(ReadError::new(cause));
        }
        Ok(Self { about, levels })
    }

    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let pack: PackDocument = json::read(text, SCHEMA)?;
        Self::new(About::read(&pack.title, &pack.author, &pack.note), pack.levels.0)
    }

    pub fn document(&self) -> impl Serialize + use<> {
        PackDocument {
            author: unless_empty(self.author()),
            format: Format::Pack,
            levels: List(self.levels.clone()),
            note: unless_empty(self.note()),
            title: unless_empty(self.title()),
            version: Integer(SCHEMA.version),
        }
    }

    pub(crate) fn with_about(self, about: About) -> Result<Self, ReadError> {
        Self::new(about, self.levels)
    }

    pub fn about(&self) -> &About {
        &self.about
    }
}
