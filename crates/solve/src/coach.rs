//! A review as lessons: each mistake is shown beside a better move, tried again, and judged.
//!
//! The window and the web page show the coach's [`Talk`], and bring it the player's [`Step`]s. It
//! only ever moves the cursor and adds lines, so the game that was played stays as it is.

mod talk;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;

use repop_core::event::{Event, split_move};
use repop_core::game::Outcome;
use repop_core::history::Node;
use repop_core::play::{Play, PlayChange};
use serde::{Deserialize, Serialize};

pub use talk::{Talk, Tone, cost_of_help};

use super::review::Outlook;

const MOST_LESSONS: usize = 5;

/// A move, with any swaps before it, and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The position before the move.
    pub from: Node,
    /// The position after the move.
    pub to: Node,
    /// How far the best score within reach fell.
    pub lost: i64,
    /// Whether a clear was known before the move, and none after it.
    pub is_fatal: bool,
}

/// What the player can ask of the coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    /// Begin the lesson on the mistake with this index.
    Show(usize),
    /// Take back the move that went wrong, and hide the better one.
    TryAgain,
    /// Show the better move once more.
    ShowAgain,
    /// Add the solver's line from before the move that went wrong.
    BetterLine,
    /// End the review.
    Done,
}

impl Step {
    /// Whether the step shows a move of the solver's, which is help.
    pub fn is_help(self) -> bool {
        !matches!(self, Self::TryAgain | Self::Done)
    }
}

#[derive(Clone, Copy)]
struct Lesson {
    index: usize,
    /// The move to do better than: the one that was played, or else one of a later try.
    mistake: Mistake,
    is_shown: bool,
}

/// Where the cursor is, to the coach.
enum Place {
    /// Before the lesson's mistake, with both moves on the board.
    Shown(Lesson),
    /// Before the lesson's mistake, with the move left to the player.
    Trying(Lesson),
    /// After a move of a new try.
    Tried(Lesson),
    Elsewhere,
}

/// The review of one line, and the lesson that the player is at. By default, there is no review.
#[derive(Default)]
pub struct Coach {
    /// The positions that were reviewed, from the root.
    line: Vec<Node>,
    /// For those positions, and for the ones that new tries have reached.
    outlooks: HashMap<Node, Outlook>,
    mistakes: Vec<Mistake>,
    lesson: Option<Lesson>,
}

impl Coach {
    /// Takes the `outlooks` that a review gave for the line that the cursor is on.
    pub fn new(play: &Play, outlooks: Vec<Outlook>) -> Self {
        let last_chance = outlooks.iter().rposition(|outlook| outlook.clears);
        let line = Vec::from_iter(play.line().into_iter().take(outlooks.len()));
        let outlooks = line.iter().copied().zip(outlooks).collect();
        let coach = Self { line, outlooks, ..Self::default() };

        let ends = coach.line.iter().filter(|&&node| !play.is_swap(node));
        let moves = ends.filter_map(|&to| coach.weigh(play, to)).map(|mistake| {
            let is_past_hope = last_chance < Some(play.history().depth(mistake.to));
            Mistake { is_fatal: mistake.is_fatal && is_past_hope, ..mistake }
        });
        let mut costly = Vec::from_iter(moves.filter(|mistake| mistake.lost > 0));
        costly.sort_by_key(|mistake| Reverse((mistake.is_fatal, mistake.lost)));
        // A search may lose a line over a swap, and then blame the very move that it would make.
        let real = costly.into_iter().filter(|it| coach.followed(play, it.from, it.to).is_none());
        Self { mistakes: real.take(MOST_LESSONS).collect(), ..coach }
    }

    /// The moves that have a lesson: the one that lost the level, and then the costliest.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The best score still reachable at each position, as far as `line` is the one that was reviewed.
    pub fn reachable(&self, line: &[Node]) -> Vec<i64> {
        let shared = self.line.iter().zip(line).take_while(|(reviewed, node)| reviewed == node);
        shared.map(|(node, _)| self.outlooks[node].best).collect()
    }

    /// Takes `step`, and gives the changes that carry it out.
    pub fn take(&mut self, step: Step, play: &Play) -> Vec<PlayChange> {
        let Some(&end) = self.line.last() else { return Vec::new() };
        let here = play.history().cursor();
        match (step, self.lesson) {
            (Step::Show(index), _) if let Some(&mistake) = self.mistakes.get(index) => {
                self.lesson = Some(Lesson { index, mistake, is_shown: true });
                // Going to its end first makes the reviewed line the one that redo follows.
                let back = (play.tip() != end).then_some(PlayChange::GoTo(end));
                back.into_iter().chain([PlayChange::GoTo(mistake.from), PlayChange::Hint]).collect()
            }
            (Step::TryAgain, Some(lesson)) => {
                let mistake = self.is_judging(play).then(|| self.slip(lesson, play)).flatten();
                let mistake = mistake.unwrap_or(lesson.mistake);
                self.lesson = Some(Lesson { mistake, is_shown: false, ..lesson });
                vec![PlayChange::GoTo(mistake.from)]
            }
            (Step::ShowAgain, Some(lesson)) => {
                self.lesson = Some(Lesson { is_shown: true, ..lesson });
                vec![PlayChange::GoTo(lesson.mistake.from), PlayChange::Hint]
            }
            (Step::BetterLine, Some(Lesson { mistake: Mistake { from, .. }, .. })) => {
                vec![PlayChange::Suggest { from, events: self.outlooks[&from].line.clone() }]
            }
            (Step::Done, lesson) => {
                let was_led_away = lesson.is_some() && self.line.contains(&here);
                *self = Self::default();
                Vec::from_iter(was_led_away.then_some(PlayChange::GoTo(end)))
            }
            _ => Vec::new(),
        }
    }

    /// Follows the cursor. Says whether it takes a search to judge the move that led there, whose
    /// result goes to [`learn`](Self::learn).
    pub fn follow(&mut self, play: &Play) -> bool {
        let (state, here) = (play.state(), play.before_swaps(play.history().cursor()));
        if !self.is_judging(play) || self.outlooks.contains_key(&here) {
            return false;
        }
        let clears = state.outcome() == Outcome::Cleared;
        let known = match state.has_moves() {
            true => self.known_before(play, here).and_then(|from| self.followed(play, from, here)),
            false => Some(Outlook { best: state.score(), clears, line: Vec::new() }),
        };
        known.map(|outlook| self.outlooks.insert(here, outlook)).is_none()
    }

    /// Takes what a search found from the cursor.
    pub fn learn(&mut self, play: &Play, mut outlook: Outlook) {
        let (history, cursor) = (play.history(), play.history().cursor());
        let here = play.before_swaps(cursor);
        if (history.depth(cursor) - history.depth(here)) % 2 == 1 {
            outlook.line.insert(0, Event::Swap);
        }
        self.outlooks.insert(here, outlook);
    }

    /// Whether the cursor is on a new try.
    pub fn is_judging(&self, play: &Play) -> bool {
        matches!(self.place(play), Place::Tried(_))
    }

    /// The line that was played from the cursor and the better one, if their first moves are on show.
    pub fn contrast(&self, play: &Play) -> Option<[Vec<Event>; 2]> {
        let Place::Shown(Lesson { mistake, .. }) = self.place(play) else { return None };
        let played = play.events(mistake.to).split_off(play.history().depth(mistake.from));
        Some([played, self.outlooks[&mistake.from].line.clone()])
    }

    fn place(&self, play: &Play) -> Place {
        let Some(lesson) = self.lesson else { return Place::Elsewhere };
        let (cursor, played) = (play.history().cursor(), self.mistakes[lesson.index]);
        let here = play.before_swaps(cursor);
        let is_new = || {
            let is_past = play.history().ancestry(here).any(|node| node == played.from);
            is_past && !self.line.contains(&here)
        };
        match here == lesson.mistake.from {
            true if lesson.is_shown && here == cursor => Place::Shown(lesson),
            true => Place::Trying(lesson),
            false if here == played.to || is_new() => Place::Tried(lesson),
            false => Place::Elsewhere,
        }
    }

    /// Where the move to `to` began. If the player did not wait for the search there, it is earlier.
    fn known_before(&self, play: &Play, to: Node) -> Option<Node> {
        let mut earlier = play.history().ancestry(to).skip(1);
        Some(play.before_swaps(earlier.find(|node| self.outlooks.contains_key(node))?))
    }

    /// What the move to `to` cost, which may be nothing or less.
    fn weigh(&self, play: &Play, to: Node) -> Option<Mistake> {
        let from = self.known_before(play, to)?;
        let (before, after) = (&self.outlooks[&from], self.outlooks.get(&to)?);
        let is_fatal = before.clears && !after.clears && before.best >= after.best;
        Some(Mistake { from, to, lost: before.best - after.best, is_fatal })
    }

    /// The move of a new try that is worth taking back: one that lost the level, however far the
    /// player has gone since, or else the last if it lost anything.
    fn slip(&self, lesson: Lesson, play: &Play) -> Option<Mistake> {
        let last = self.weigh(play, play.before_swaps(play.history().cursor()));
        let start = self.mistakes[lesson.index].from;
        let earlier = |it: &Mistake| self.weigh(play, it.from).filter(|_| it.from != start);
        let mut doomed = successors(last, earlier).take_while(|it| !self.outlooks[&it.to].clears);
        doomed.find(|it| it.is_fatal).or(last.filter(|it| it.lost > 0))
    }

    /// The outlook at `to`, if that is where the best move from `from` leads.
    fn followed(&self, play: &Play, from: Node, to: Node) -> Option<Outlook> {
        let (history, outlook) = (play.history(), &self.outlooks[&from]);
        let (best, rest) = split_move(&outlook.line);
        let is_same = history.state_at(from).after(best).ok()? == history.state_at(to);
        is_same.then(|| Outlook { line: rest.to_vec(), ..*outlook })
    }
}

#[cfg(test)]
mod tests;
