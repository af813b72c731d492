//! What Share can send. Codes and proofs are slow for a large pack, so the opener works them out.

use repop_core::game::State;
use repop_core::level::{Level, Pack};
use repop_core::replay::Replay;
use repop_core::study::Study;
use repop_core::text::counted;
use repop_core::{Item, ReadError, share};
use repop_data::design::warnings;
use repop_solve::Stop;

use super::words;

/// What the user asked to share.
#[derive(Clone, Debug)]
pub(super) enum Sharing {
    Level(Level),
    Pack(Pack),
    /// Levels that are kept without their solutions, so that nothing is said of proofs.
    HandOut {
        levels: Box<Item>,
        hints: bool,
    },
    Game(Box<SharedGame>),
}

#[derive(Clone, Debug)]
pub(super) struct SharedGame {
    pub level: Level,
    /// With the number of moves that led to it.
    pub position: (State, usize),
    pub line: Replay,
    /// Another of the player's lines, which scores more.
    pub better: Option<Replay>,
    /// The whole tree, if that holds more than the line does; or why it cannot be sent.
    pub study: Option<Result<Study, ReadError>>,
    /// Whether the game was opened from a study, which is then the first thing on offer.
    pub is_study: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Game,
    Study,
    /// The level, or the pack.
    Subject,
}

pub(super) struct Offer {
    pub item: Item,
    pub detail: String,
    pub code: String,
}

pub(super) struct Offers {
    pub game: Option<Offer>,
    pub better: Option<Offer>,
    pub study: Option<Result<Offer, ReadError>>,
    /// The level or the pack, without its solutions.
    pub subject: Offer,
    /// The same offer, with solutions. `None` if there are none.
    pub solved: Option<Offer>,
    /// What Enter copies.
    pub first: Part,
    /// What a PNG would show. A pack has none.
    pub position: Option<(State, usize)>,
    /// Sentences on the levels that have no proof, or a star out of reach.
    pub warnings: Vec<String>,
    /// Whether a web page offers hints and reviews.
    pub hints: bool,
}

impl Offers {
    pub fn of(sharing: Sharing, stop: &Stop) -> Self {
        match sharing {
            Sharing::Level(level) => Self {
                position: Some((State::new(&level), 0)),
                warnings: warnings(std::slice::from_ref(&level), stop),
                ..Self::subject(Item::Level(level))
            },
            Sharing::Pack(pack) => {
                Self { warnings: warnings(pack.levels(), stop), ..Self::subject(Item::Pack(pack)) }
            }
            Sharing::HandOut { levels, hints } => Self { hints, ..Self::subject(*levels) },
            Sharing::Game(game) => Self::game(*game),
        }
    }

    fn subject(whole: Item) -> Self {
        let is_solved = whole.levels().iter().any(|level| level.solution().is_some());
        let offer = |item: Item| Offer::new(subject_detail(&item), item);
        Self {
            game: None,
            better: None,
            study: None,
            subject: offer(whole.clone().without_solutions()),
            solved: is_solved.then(|| offer(whole)),
            first: Part::Subject,
            position: None,
            warnings: Vec::new(),
            hints: true,
        }
    }

    fn game(shared: SharedGame) -> Self {
        let (game, study) = (Offer::game(shared.line), shared.study.map(|it| it.map(Offer::study)));
        let first = match (&study, &game) {
            (Some(Ok(_)), _) if shared.is_study => Part::Study,
            (_, Some(_)) => Part::Game,
            (_, None) => Part::Subject,
        };
        Self {
            game,
            better: shared.better.and_then(Offer::game),
            study,
            first,
            position: Some(shared.position),
            ..Self::subject(Item::Level(shared.level))
        }
    }
}

impl Offer {
    fn new(detail: String, item: Item) -> Self {
        Self { detail, code: share::encode(&item), item }
    }

    /// `None` unless the replay has a move and is valid.
    fn game(replay: Replay) -> Option<Self> {
        let end = replay.verify().ok().filter(|_| replay.events().len() > 0)?;
        let result = words::result(replay.level(), end.scores(), replay.moves(), end.outcome());
        let help = words::help(replay.assists().unwrap_or_default());
        let detail = format!("{result}{help} · {}", words::players(replay.players()));
        Some(Self::new(detail, Item::Replay(replay)))
    }

    fn study(study: Study) -> Self {
        let lead = Some(study.heading()).filter(|heading| !heading.is_empty()).map(words::study);
        let lead = lead.unwrap_or_else(|| "The whole tree".to_owned());
        Self::new(format!("{lead}: {}", study.summary()), Item::Study(study))
    }
}

fn subject_detail(item: &Item) -> String {
    let Item::Pack(pack) = item else { return words::title(&item.levels()[0]) };
    let levels = counted(pack.levels().len(), "level");
    format!("{}, with {levels}", words::or(pack.title(), "Untitled"))
}
