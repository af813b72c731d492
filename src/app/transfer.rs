//! Choosing a file, with the system's dialog or a typed path, and writing what is saved there.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use repop_core::Item;
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Level;
use repop_core::scoreboard::Scoreboard;
use repop_core::text::file_stem;
use repop_data::files::{self, FileError};
use rfd::AsyncFileDialog;

use super::workarounds::had_no_dialog;

/// What a file is being read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Open,
    Edit,
    Compare,
    AddLevels,
    Entries,
    EntriesFolder,
}

#[derive(Clone, Debug)]
pub(super) enum Export {
    Item(Box<Item>),
    Page(Box<Item>, repop_web::Options),
    Png {
        level: Level,
        state: State,
        moves: usize,
    },
    Gif {
        level: Level,
        players: Vec<String>,
        start: State,
        events: Vec<Event>,
    },
    /// A contest's table as a PNG.
    Results {
        title: String,
        board: Scoreboard,
    },
    /// A file that is already encoded, such as CSV. Its `ending` starts with a dot.
    Bytes {
        title: String,
        ending: &'static str,
        bytes: Vec<u8>,
    },
}

#[derive(Clone, Debug)]
pub(super) enum Transfer {
    Read(Purpose),
    Write(Arc<Export>),
}

#[derive(Clone, Debug)]
pub(super) enum Picked {
    File(PathBuf),
    /// Adding the ending gave the name of an existing file, which the dialog did not ask about.
    Taken(PathBuf),
    Cancelled,
    NoDialog,
}

impl From<Item> for Export {
    fn from(item: Item) -> Self {
        Self::Item(item.into())
    }
}

impl From<Export> for Transfer {
    fn from(export: Export) -> Self {
        Self::Write(export.into())
    }
}

impl Export {
    fn ending(&self) -> String {
        match self {
            Self::Item(item) => format!(".{}.json", item.noun()),
            Self::Page(..) => ".html".to_owned(),
            Self::Png { .. } | Self::Results { .. } => ".png".to_owned(),
            Self::Gif { .. } => ".gif".to_owned(),
            Self::Bytes { ending, .. } => ending.to_string(),
        }
    }

    pub fn file_name(&self) -> String {
        let title = match self {
            Self::Item(item) | Self::Page(item, _) => item.title(),
            Self::Png { level, .. } | Self::Gif { level, .. } => level.title(),
            Self::Results { title, .. } | Self::Bytes { title, .. } => title,
        };
        file_stem(title) + &self.ending()
    }

    /// `path` with the ending that lets Repop, and other programs, know the file.
    pub fn completed(&self, path: &Path) -> PathBuf {
        let ending = self.ending();
        if path.to_string_lossy().to_lowercase().ends_with(&ending) {
            return path.to_owned();
        }
        let half_done =
            path.extension().is_some_and(|last| ending.ends_with(&*last.to_string_lossy()));
        let mut name =
            if half_done { path.with_extension("") } else { path.to_owned() }.into_os_string();
        name.push(ending);
        name.into()
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        let readable = |text| {
            let text = files::within_limit(text).map(String::into_bytes);
            text.map_err(|cause| FileError::new("write", path, cause))
        };
        let bytes = match self {
            Self::Item(item) => readable(item.to_json())?,
            Self::Page(item, options) => readable(repop_web::html(item, *options))?,
            Self::Png { level, state, moves } => repop_picture::png(level, state, *moves),
            Self::Gif { level, players, start, events } => {
                repop_picture::gif(level, players, start, events)
            }
            Self::Results { title, board } => repop_picture::results_png(title, board),
            Self::Bytes { bytes, .. } => bytes.clone(),
        };
        files::write(path, &bytes)
    }
}

impl Transfer {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Read(Purpose::Open) => "Open a level, a pack, a replay, a study or a contest",
            Self::Read(Purpose::Edit) => "Open a level to edit",
            Self::Read(Purpose::Compare) => "Compare with a replay",
            Self::Read(Purpose::AddLevels) => "Open a level or a pack to add",
            Self::Read(Purpose::Entries) => "Open a file of entries",
            Self::Read(Purpose::EntriesFolder) => "Open a folder of entries",
            Self::Write(_) => "Save as",
        }
    }
}

/// Asks with the system's dialog.
pub(super) async fn pick(transfer: Transfer) -> Picked {
    let (dialog, asked) = (AsyncFileDialog::new().set_title(transfer.title()), Instant::now());
    let file = match &transfer {
        Transfer::Read(Purpose::EntriesFolder) => dialog.pick_folder().await,
        Transfer::Read(_) => dialog.pick_file().await,
        Transfer::Write(export) => dialog.set_file_name(export.file_name()).save_file().await,
    };
    match (file, &transfer) {
        (None, _) if had_no_dialog(asked) => Picked::NoDialog,
        (None, _) => Picked::Cancelled,
        (Some(file), Transfer::Read(_)) => Picked::File(file.path().to_owned()),
        (Some(file), Transfer::Write(export)) => match export.completed(file.path()) {
            path if path != file.path() && path.exists() => Picked::Taken(path),
            path => Picked::File(path),
        },
    }
}
