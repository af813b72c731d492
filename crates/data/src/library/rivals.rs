//! The games of a level that there are to send in, or to compare with: the user's own, and contests'.

use std::cmp::Reverse;
use std::sync::Arc;

use jiff::Timestamp;
use repop_core::level::Level;
use repop_core::play::{self, Credit};
use repop_core::replay::Replay;

use super::catalogue::Dated;
use super::progress::KeptReplay;
use super::{Catalogue, Library};
use crate::contest::{Contest, Row, Submission};
use crate::files::FileError;
use crate::store::{Filed, JOURNAL, Shelf};

/// What the list of contests shows of one.
#[derive(Clone, Debug)]
pub struct ContestCard {
    pub name: String,
    pub levels: Vec<Level>,
    pub entries: usize,
    last_entry: Option<Timestamp>,
}

impl Dated for ContestCard {
    fn date(&self) -> Option<Timestamp> {
        self.last_entry
    }
}

impl From<Contest> for ContestCard {
    fn from(contest: Contest) -> Self {
        let (name, levels) =
            (contest.name().to_owned(), contest.terms().levels().cloned().collect());
        let last_entry = contest.submissions().last().map(|entry| entry.added);
        Self { name, levels, entries: contest.submissions().len(), last_entry }
    }
}

/// A row of a contest's table.
#[derive(Clone, Debug)]
pub struct Rival {
    /// The contest's name.
    pub contest: String,
    /// The entry's rank, player and score.
    pub row: Row,
    /// Holds the game itself.
    pub submission: Arc<Submission>,
}

impl Catalogue {
    /// The kept games of `level`, the best first. Any that had no help is better than any that had.
    pub fn games_of(&self, level: &Level) -> Vec<&Filed<Arc<KeptReplay>>> {
        let mut games: Vec<_> =
            self.replays.iter().filter(|kept| kept.item.level.id() == level.id()).collect();
        games.sort_by_key(|Filed { item: kept, .. }| {
            let (borrowed, assists) = (kept.credit == Credit::Borrowed, kept.assists);
            let help = (borrowed, assists.solver(), assists.is_assisted());
            (kept.players.len(), help, Reverse(kept.scores[0]), kept.moves)
        });
        games
    }

    /// The best of the games of `level` that the user played alone from the start.
    pub fn best_game(&self, level: &Level) -> Option<&Filed<Arc<KeptReplay>>> {
        self.games_of(level).into_iter().find(|kept| kept.item.is_own())
    }
}

impl Library {
    /// For each of `levels`, the [best game](Catalogue::best_game), with `name` on it if it had none.
    pub fn best_games(
        &self,
        levels: &[Level],
        name: &str,
        known: &Catalogue,
    ) -> Result<Vec<Option<Replay>>, FileError> {
        let signed =
            |kept: &Filed<_>| self.replay(&kept.file).map(|replay| play::signed(replay, name));
        levels.iter().map(|level| known.best_game(level).map(signed).transpose()).collect()
    }

    /// The rows for `level` in each contest that has it.
    pub fn rivals(&self, level: &Level) -> Vec<Rival> {
        self.store.flush();
        let mut rivals = Vec::new();
        for Filed { file, .. } in self.store.list(Shelf::Contests, "", JOURNAL) {
            let contest = self.store.or_report(self.store.peek_contest(&file)).flatten();
            let has_level = |contest: &Contest| {
                contest.terms().find(level.id()).is_some()
                    || contest.terms().levels().next().is_none()
            };
            let Some(contest) = contest.filter(has_level) else { continue };
            let rankings = contest.results(Timestamp::now()).rankings;
            let ranking = rankings.into_iter().find(|ranking| ranking.level == level.id());
            rivals.extend(ranking.into_iter().flat_map(|ranking| ranking.rows).map(|row| Rival {
                contest: contest.name().to_owned(),
                submission: Arc::clone(&contest.submissions()[row.index]),
                row,
            }));
        }
        rivals
    }
}
