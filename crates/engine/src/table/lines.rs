//! The lines of a game, as a list to choose from and as codes to send.

use repop_core::Item;
use repop_core::history::Node;
use repop_core::text::grouped;
use serde::Serialize;

use super::{Action, Role, Table, result};
use crate::sharing::Offer;

/// The most lines in the list. The oldest are left out.
const MOST_LISTED: usize = 100;

#[derive(Serialize)]
pub struct Line {
    name: String,
    detail: String,
    /// Whether the cursor is on it.
    current: bool,
    action: Action,
}

impl Table {
    pub fn lines(&self) -> Vec<Line> {
        let (play, history) = (&self.play, self.play.history());
        let mut ends = history.leaves();
        ends.sort_unstable();
        let line = |end: Node| {
            let fork = play.fork(end);
            let number = play.moves(fork) + usize::from(play.is_swap(fork));
            Line {
                name: play.line_title(end),
                detail: format!("{} · branches at move {number}", play.result(end)),
                current: end == play.tip(),
                // A study is read from where its line parts. A game of one's own is played on.
                action: Action::GoTo(if self.is_own() { end } else { fork }),
            }
        };
        let skipped = ends.len().saturating_sub(MOST_LISTED);
        ends.into_iter().skip(skipped).map(line).collect()
    }

    /// The player's game up to the cursor, or the whole of a replay.
    pub fn game_offer(&self, name: &str) -> Option<Offer> {
        let end = match self.role {
            Role::Own(_) => self.cursor(),
            Role::Replay(_) => self.play.tip(),
            Role::Study => return None,
        };
        let (played, state) = (self.played(end, name), self.play.history().state_at(end));
        let best = self.record.best().map(|best| best.end.score());
        let advice = match best.filter(|&best| state.has_moves() || best > state.score()) {
            Some(best) => format!("Your best game of this level scores {}.", grouped(best)),
            None if self.is_own() && state.has_moves() => {
                "A contest ranks only finished games.".to_owned()
            }
            None => String::new(),
        };
        Some(Offer {
            title: "This game",
            summary: result(&played, &state),
            advice,
            text: played.code(),
        })
    }

    /// The whole tree, if that holds more than one line does.
    pub fn study_offer(&self) -> Option<Offer> {
        let study = self.play.is_worth_a_study().then(|| self.play.study())?.ok()?;
        let title = if self.is_own() { "All my lines, as a study" } else { "This study" };
        let (summary, text) = (study.summary(), Item::Study(study).share_code());
        Some(Offer { title, summary, advice: String::new(), text })
    }
}
