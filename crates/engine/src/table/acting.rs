//! What the player can do at a table, and going from one position to another.

use repop_core::event::Event;
use repop_core::history::Node;
use repop_core::play::PlayChange;
use repop_core::words;
use repop_picture::aiming::{Choice, Gesture};
use repop_picture::{Advice, Motion};
use repop_solve::coach::{self, Coach, Tone};
use serde::{Deserialize, Serialize};

use super::solver::Help;
use super::view::Message;
use super::{Role, Step, Table, Update};
use crate::drawing::Gallery;
use crate::host;
use crate::journal::Journal;
use crate::made::{self, Made};
use crate::record::Record;

/// Undo is shown this many times as fast as a move.
pub const UNDO_HASTE: f32 = 1.6;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Makes the move that the pointer is on. With `early`, the last move is still being shown.
    Click {
        early: bool,
    },
    /// An arrow key.
    Steer {
        down: isize,
        right: isize,
        fine: bool,
    },
    /// Space. In SameGame, the first press only places the cursor.
    Press,
    Move(Event),
    Undo,
    Redo,
    /// Goes to the position after this many moves of the line.
    Seek(usize),
    GoTo(Node),
    /// Goes back to the start, in a new game if playing this line again could earn no stars.
    TryAgain,
    NewGame,
    /// Brings back a game that a new one replaced.
    EarlierGame,
    BestGame,
    Hint,
    /// Makes the move of the hint on show, with its swap.
    PlayHint,
    Review,
    Coach(coach::Step),
    Solution,
    /// The player has read what the solver's help costs, and wants it.
    Confirm(Box<Self>),
    /// Closes the message, and ends its hint or its search. With only the coach's, it ends the review.
    Dismiss,
    /// The player has read about the new pieces.
    Met,
    /// Only catches up with other tabs.
    Refresh,
}

impl Table {
    pub fn act(&mut self, action: Action, gallery: &mut Gallery) -> Update {
        if self.is_stale() {
            // The player has not seen this position, so the action is not meant for it.
            self.restore();
            self.say(Message::new(Tone::Plain, "This game went on in another tab."));
        } else {
            self.carry_out(action);
        }
        self.update(gallery)
    }

    pub(super) fn carry_out(&mut self, action: Action) {
        match action {
            Action::Click { early } if early && self.is_unsettled() => {}
            Action::Click { .. } => self.gesture(Gesture::Click(self.aiming.choice())),
            Action::Steer { down, right, fine } => {
                self.gesture(Gesture::Arrow { by: (down, right), fine });
            }
            Action::Press => self.gesture(Gesture::Act),
            Action::Move(event) => self.make(event),
            Action::Undo => self.travel(self.play.undo_target().map(PlayChange::Undo)),
            Action::Redo => self.travel(self.play.redo_target().map(PlayChange::GoTo)),
            Action::Seek(moves) => self.go_to(self.play.along(self.play.tip(), moves)),
            Action::GoTo(node) => self.go_to(node),
            Action::TryAgain if self.is_own() && self.is_helped() => {
                self.change_games(true);
            }
            Action::TryAgain => {
                self.go_to(Node::ROOT);
                self.news.plays = !self.is_own();
            }
            Action::NewGame => self.change_games(true),
            Action::EarlierGame => self.change_games(false),
            Action::BestGame => self.show_best(),
            Action::Hint | Action::Solution if self.must_confirm() => self.ask_to_confirm(action),
            Action::Coach(step) if step.is_help() && self.must_confirm() => {
                self.ask_to_confirm(action)
            }
            Action::Hint => self.ask_for_hint(),
            Action::Review => self.ask_for_review(),
            Action::PlayHint => {
                let events = self.help.hint.as_ref().map(Advice::events).unwrap_or_default();
                events.into_iter().for_each(|event| self.make(event));
            }
            Action::Coach(step) => self.take_step(step),
            Action::Solution => {
                if let Some(line) = self.level().solution().filter(|_| self.is_own()) {
                    self.suggest(Node::ROOT, line.to_vec());
                }
            }
            Action::Confirm(action) => {
                self.help.knows_cost = true;
                self.carry_out(*action);
            }
            Action::Dismiss if self.message.is_none() => self.take_step(coach::Step::Done),
            Action::Dismiss => {
                (self.message, self.help.hint, self.news.arrived) = (None, None, true);
                self.prompt_coach();
            }
            Action::Met => {
                self.note_met();
                self.new_pieces.clear();
            }
            Action::Refresh => {}
        }
    }

    /// Whether another tab has changed the player's game.
    pub(super) fn is_stale(&self) -> bool {
        matches!(&self.role, Role::Own(journal) if journal.is_stale())
    }

    pub(super) fn say(&mut self, message: Message) {
        self.news.spoken = format!("{} {}", self.news.spoken, message.text).trim().to_owned();
        self.message = Some(message);
    }

    /// Applies `change`, and says why if it is refused.
    pub(super) fn apply(&mut self, change: &PlayChange) -> bool {
        let result = match &mut self.role {
            Role::Own(journal) => journal.apply(&mut self.play, change),
            Role::Replay(_) | Role::Study => self.play.apply(change),
        };
        result.map_err(|why| self.say(Message::new(Tone::Warning, words::sentence(why)))).is_ok()
    }

    fn gesture(&mut self, gesture: Gesture) {
        let (state, was) = (self.play.state(), self.aiming.choice());
        if !self.is_own() || !state.has_moves() {
            return;
        }
        if self.help.hint.is_some() && self.aiming.takes_hint(gesture) {
            return self.carry_out(Action::PlayHint);
        }
        let legal = self.aiming.update(gesture, state);
        let tried =
            self.aiming.choice().event().filter(|_| gesture.acts() && was != Choice::Nothing);
        match (legal, tried) {
            (Some(event), _) => self.make(event),
            // The reason why the rules refuse a piece is worth telling. An empty cell speaks for itself.
            (None, Some(Event::Pop(cell))) if !state.board().is_occupied(cell) => {}
            (None, Some(event)) => self.make(event),
            (None, None) if self.aiming.is_by_keys() => {
                self.news.focus = self.aiming.focus(state).map(|point| [point.x, point.y]);
                self.news.spoken = self.choice_in_words();
            }
            (None, None) => {}
        }
    }

    fn make(&mut self, event: Event) {
        if !self.is_own() {
            return;
        }
        if let Err(why) = self.play.state().clone().advance(event) {
            return self
                .say(Message::new(Tone::Warning, super::speech::refusal(why, self.play.state())));
        }
        let now = host::now();
        let ms = now.duration_since(self.arrived).as_millis().clamp(0, u32::MAX.into()) as u32;
        self.apply(&PlayChange::Clock(now));
        self.travel(Some(PlayChange::Move { event, ms: Some(ms) }));
        self.note_met();
        self.conclude(self.cursor());
    }

    /// Follows the adding of the line to `end`. If that is finished, it goes into the player's record.
    pub(super) fn conclude(&mut self, end: Node) {
        let made = self.place.route.made;
        if let Some(made) = made {
            made.note_move();
        }
        if self.play.ending(end).is_none() {
            return;
        }
        let score = |record: &Record| record.best().map(|best| best.end.score());
        let before = score(&Record::of(self.level()));
        self.record = Record::add(self.level(), self.played(end, ""));
        self.improved = before.is_some() && score(&self.record) > before;
        // A day that was missed cannot be made up for.
        if let Some(Made::Daily(daily)) = made
            && daily.date >= self.place.today
        {
            made::count_day(daily);
        }
    }

    pub(super) fn go_to(&mut self, node: Node) {
        self.travel((node != self.cursor()).then_some(PlayChange::GoTo(node)));
    }

    /// Applies a change that moves the cursor, and shows it if it is one step.
    pub(super) fn travel(&mut self, change: Option<PlayChange>) {
        let (from, old) = (self.cursor(), self.play.state().clone());
        if !change.is_some_and(|change| self.apply(&change)) {
            return;
        }
        let (history, to) = (self.play.history(), self.cursor());
        let step = |before, parent, child, backwards| {
            let step = history.step(child).filter(|step| step.parent == parent)?;
            Some(Step { motion: Motion::new(before, step.event.event).ok()?, backwards })
        };
        let step = step(&old, from, to, false).or_else(|| step(history.state(), to, from, true));
        self.arrive(step);
    }

    /// What follows every change of position.
    fn arrive(&mut self, step: Option<Step>) {
        let shown = step.as_ref().filter(|step| !step.motion.is_too_large_to_animate());
        self.news.motion = shown.map(|Step { motion, backwards }| {
            let [settles, ends] =
                [motion.settles_at(), motion.duration()].map(|at| at.as_secs_f32());
            if *backwards { [settles / UNDO_HASTE; 2] } else { [settles, ends] }
        });
        (self.news.arrived, self.news.sounds) = (true, step.is_some());
        (self.step, self.arrived, self.height) = (step, host::now(), 0.0);
        (self.message, self.help.hint) = (None, None);
        self.improved = false;
        self.aiming.refresh(self.play.state());
        self.news.spoken = self.arrival_in_words();
        self.prompt_coach();
        self.resume_hint();
    }

    /// Reads the player's game from storage again.
    fn restore(&mut self) {
        let (journal, play) = Journal::open(self.level());
        (self.role, self.play) = (Role::Own(journal), play);
        self.record = Record::of(self.level());
        (self.help, self.coach) = (Help::default(), Coach::default());
        self.arrive(None);
    }

    fn change_games(&mut self, for_new: bool) {
        let Role::Own(journal) = &self.role else { return };
        journal.set_aside(for_new);
        self.restore();
        if for_new {
            let message = Message::new(Tone::Plain, "A new game, with no lines and no help.");
            self.say(message.offering("Back to the old one", Action::EarlierGame));
        }
    }

    /// Goes to the end of the best game, which becomes a line of this one if it is not yet.
    fn show_best(&mut self) {
        let Some(best) = self.record.best().map(|best| best.played.clone()) else { return };
        let (left, events) = (self.cursor(), best.moves().iter().map(|&(event, _)| event));
        let events = Vec::from_iter(events);
        let mut ends = self.play.history().leaves().into_iter();
        let end = ends.find(|&end| self.play.events(end) == events).or_else(|| {
            let replay = best.record().ok()?.finish().into();
            self.apply(&PlayChange::Open { replay, mine: true }).then_some(())?;
            Some(self.play.opened().last()?.tip)
        });
        self.travel(end.map(PlayChange::GoTo));
        if left != self.cursor() {
            let message = Message::new(Tone::Plain, "This is your best game.");
            self.say(message.offering("Back to where I was", Action::GoTo(left)));
        }
    }
}
