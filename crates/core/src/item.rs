//! Items: the levels, packs, replays and studies that people share.

use crate::level::{LEVEL_FORMAT, Level, PACK_FORMAT, Pack};
use crate::replay::{REPLAY_FORMAT, Replay};
use crate::study::{STUDY_FORMAT, Study};
use crate::{ReadError, json, share};

/// Anything that a file or a share code can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(
    clippy::large_enum_variant,
    reason = "most items are replays, so a box would save nothing"
)]
#[non_exhaustive]
pub enum Item {
    /// One level.
    Level(Level),
    /// Levels in playing order.
    Pack(Pack),
    /// A game, which has not been verified.
    Replay(Replay),
    /// A tree of moves, which claims no score.
    Study(Study),
}

impl Item {
    /// The item's levels, of which there is at least one. A replay or a study gives its level.
    pub fn levels(&self) -> &[Level] {
        match self {
            Self::Level(level) => std::slice::from_ref(level),
            Self::Pack(pack) => pack.levels(),
            Self::Replay(replay) => std::slice::from_ref(replay.level()),
            Self::Study(study) => std::slice::from_ref(study.level()),
        }
    }

    /// Reads one of Repop's own files. `None` if the text does not say that it is one.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Result<Self, ReadError>> {
        Some(match json::format_of(text)?.as_ref() {
            LEVEL_FORMAT => Level::parse(text).map(Self::Level),
            PACK_FORMAT => Pack::parse(text).map(Self::Pack),
            REPLAY_FORMAT => Replay::parse(text).map(Self::Replay),
            STUDY_FORMAT => Study::parse(text).map(Self::Study),
            _ => return None,
        })
    }

    /// A pack's or a study's own title, or else the level's title. It may be empty.
    #[doc(hidden)]
    pub fn title(&self) -> &str {
        match self {
            Self::Pack(pack) => pack.title(),
            Self::Study(study) => study.heading().title_on(study.level()),
            _ => self.levels()[0].title(),
        }
    }

    #[doc(hidden)]
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Level(_) => "level",
            Self::Pack(_) => "pack",
            Self::Replay(_) => "replay",
            Self::Study(_) => "study",
        }
    }

    /// This item without its levels' solutions, fit to give to players.
    ///
    /// A replay is unchanged, since its seal covers all of it. A study has no solution.
    pub fn without_solutions(self) -> Self {
        let unsolved = |level: &Level| level.clone().with_solution(None);
        match self {
            Self::Level(level) => Self::Level(unsolved(&level)),
            Self::Pack(pack) => {
                let levels = pack.levels().iter().map(unsolved).collect();
                Self::Pack(pack.with_levels(levels).expect("it was a pack before"))
            }
            Self::Replay(_) | Self::Study(_) => self,
        }
    }

    /// The item's share code: one word that survives a chat program, and that `read` decodes. The
    /// code includes any solutions that the item has.
    pub fn share_code(&self) -> String {
        share::encode(self)
    }

    /// The contents of the item's file.
    pub fn to_json(&self) -> String {
        match self {
            Self::Level(level) => level.to_json(),
            Self::Pack(pack) => pack.to_json(),
            Self::Replay(replay) => replay.to_json(),
            Self::Study(study) => study.to_json(),
        }
    }
}
