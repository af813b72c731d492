//! What the coach says, and the buttons that it offers.

use repop_core::game::Outcome;
use repop_core::history::Node;
use repop_core::level::Level;
use repop_core::play::Play;
use repop_core::text::{counted, out_of};
use repop_core::words;
use serde::Serialize;

use super::{Coach, Lesson, Mistake, Place, Step};

/// What kind of news some words are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Tone {
    /// Neither good nor bad.
    Plain,
    /// Something went well.
    Good,
    /// Something was lost, or is about to be.
    Warning,
}

/// What the coach has to say at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Talk {
    /// How to colour the headline.
    pub tone: Tone,
    /// A few words, with no full stop.
    pub headline: String,
    /// A sentence or two.
    pub detail: String,
    /// The buttons, of which the last is the likeliest.
    pub steps: Vec<(&'static str, Step)>,
}

const DONE: (&str, Step) = ("Done", Step::Done);
const TRY_AGAIN: (&str, Step) = ("Try it again", Step::TryAgain);

/// The headline and the detail of the warning that comes before the solver first shows a move.
pub fn cost_of_help(is_lesson: bool) -> [&'static str; 2] {
    match is_lesson {
        true => ["With help, a new try earns no stars", "The game that you played keeps its own."],
        false => [
            "With help, this line earns no stars",
            "It is declared in your replay. Stars that you already have stay yours.",
        ],
    }
}

/// As in "the level", "120 points" or "2 moves".
fn loss(level: &Level, mistake: Mistake) -> String {
    match level.moves_worth(mistake.lost) {
        _ if mistake.is_fatal => "the level".to_owned(),
        Some(_) => words::gap(level, mistake.lost),
        None => counted(mistake.lost as usize, "point"),
    }
}

impl Coach {
    /// `None` with no review, or once the player has left both its line and its lessons.
    pub fn talk(&self, play: &Play) -> Option<Talk> {
        match self.place(play) {
            Place::Shown(lesson) => Some(self.explain(lesson, play)),
            Place::Trying(lesson) => Some(self.invite(lesson, play)),
            Place::Tried(lesson) => Some(self.judge(lesson, play)),
            Place::Elsewhere => self.sum_up(play),
        }
    }

    fn best(&self, at: Node, play: &Play) -> String {
        words::score(play.level(), self.outlooks[&at].best)
    }

    /// Done, and then Next unless `lesson` is the last.
    fn ways_on(&self, lesson: Lesson) -> Vec<(&'static str, Step)> {
        let next = Some(lesson.index + 1).filter(|&next| next < self.mistakes.len());
        [DONE].into_iter().chain(next.map(|next| ("Next", Step::Show(next)))).collect()
    }

    fn sum_up(&self, play: &Play) -> Option<Talk> {
        let here = play.history().cursor();
        let headline = match self.line.contains(&here) {
            true if play.state().has_moves() => {
                format!("Review: {} can still be reached", self.best(here, play))
            }
            false if self.lesson.is_none() => return None,
            _ => format!("Review: {} was possible", self.best(Node::ROOT, play)),
        };
        let Some(&worst) = self.mistakes.first() else {
            let detail = "The solver found nothing better than these moves.".to_owned();
            return Some(Talk { tone: Tone::Good, headline, detail, steps: vec![DONE] });
        };
        let (number, loss) = (play.moves(worst.to), loss(play.level(), worst));
        let detail = match self.mistakes.len() {
            1 => format!("Move {number} lost {loss}."),
            all => format!("Move {number} lost {loss}. There are {all} mistakes to learn from."),
        };
        let show = match self.lesson {
            Some(lesson) => ("Back to the review", Step::Show(lesson.index)),
            None => ("Show me why", Step::Show(0)),
        };
        Some(Talk { tone: Tone::Warning, headline, detail, steps: vec![DONE, show] })
    }

    fn explain(&self, lesson: Lesson, play: &Play) -> Talk {
        let (mistake, all) = (lesson.mistake, self.mistakes.len());
        let mut headline =
            format!("Move {} lost {}", play.moves(mistake.to), loss(play.level(), mistake));
        if all > 1 && mistake == self.mistakes[lesson.index] {
            headline += &format!(" ({})", out_of(lesson.index + 1, all));
        }
        let [before, after] = [mistake.from, mistake.to].map(|at| self.best(at, play));
        let detail = match mistake.is_fatal {
            true => {
                "The better move can still clear it. After the played one, the solver finds no way."
                    .to_owned()
            }
            false => {
                format!("The better move leads to {before}, and the played one to {after} at best.")
            }
        };
        let steps = [self.ways_on(lesson), vec![TRY_AGAIN]].concat();
        Talk { tone: Tone::Warning, headline, detail, steps }
    }

    fn invite(&self, lesson: Lesson, play: &Play) -> Talk {
        let from = lesson.mistake.from;
        Talk {
            tone: Tone::Plain,
            headline: format!("Play move {} again", play.moves(from) + 1),
            detail: self.prospect(from, play),
            steps: vec![DONE, ("Better line", Step::BetterLine), ("Show me", Step::ShowAgain)],
        }
    }

    fn prospect(&self, at: Node, play: &Play) -> String {
        match (self.outlooks[&at].clears, self.best(at, play)) {
            (true, best) => format!("The level can still be cleared, with {best}."),
            (false, best) => format!("{best} can still be reached."),
        }
    }

    fn judge(&self, lesson: Lesson, play: &Play) -> Talk {
        let (here, mut steps) = (play.before_swaps(play.history().cursor()), self.ways_on(lesson));
        let Some(tried) = self.weigh(play, here) else {
            let (headline, detail) = ("Looking at that move…".into(), "You can play on.".into());
            return Talk { tone: Tone::Plain, headline, detail, steps };
        };
        let slip = self.slip(lesson, play);
        let detail = match (slip, self.line.last()) {
            (Some(slip), _) if slip.is_fatal => {
                format!("The solver finds no way to clear it after move {}.", play.moves(slip.to))
            }
            (_, Some(&end)) if !play.state().has_moves() && here != end => {
                format!("The first time: {}.", play.result(end))
            }
            (Some(_), _) => self.prospect(here, play),
            (None, _) => self.prospect(here, play) + " Play on.",
        };
        let headline = verdict(slip.unwrap_or(tried), self.mistakes[lesson.index], play);
        steps.extend(slip.map(|_| TRY_AGAIN));
        let is_good = slip.is_none() || play.state().outcome() == Outcome::Cleared;
        Talk { tone: if is_good { Tone::Good } else { Tone::Warning }, headline, detail, steps }
    }
}

/// How a new try stands at the cursor, by a move of it that was `tried` in place of the `played` one.
fn verdict(tried: Mistake, played: Mistake, play: &Play) -> String {
    let (level, state) = (play.level(), play.state());
    let here = play.before_swaps(play.history().cursor());
    match tried.lost {
        _ if here == played.to => "That is the move that was played".to_owned(),
        _ if !state.has_moves() => {
            let standing = words::standing(level, state.scores(), play.moves(here));
            format!("{}, with {standing}", words::headline(state.outcome(), level))
        }
        _ if tried.to != here => "The level is lost on this try".to_owned(),
        _ if tried.is_fatal => "That move loses the level".to_owned(),
        ..0 => "Better than the solver's move".to_owned(),
        0 => "Good: no better move was found".to_owned(),
        lost if tried.from == played.from && lost < played.lost => {
            format!("Better, but it still loses {}", loss(level, tried))
        }
        _ => format!("That move loses {}", loss(level, tried)),
    }
}
