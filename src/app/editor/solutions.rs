//! The solutions that the check found, shown on the board a move at a time.

use iced::widget::{Column, Row, column, container, row};
use iced::{Center, Fill};
use repop_core::text::counted;
use repop_data::design::{Edit, Tour};
use repop_picture::{Advice, Palette, Scene};

use super::checks::{Check, move_name};
use super::{Action, Editor, Message};
use crate::app::look::Look;
use crate::app::widget::Pointer;
use crate::app::words;

pub(super) fn scene(tour: &Tour, palette: &Palette) -> Scene {
    let (state, event) = tour.next_move();
    let mut scene = Scene::of(state, palette);
    if let Some(advice) = Advice::new(state, &[event]) {
        advice.show(&mut scene, palette);
    }
    scene
}

impl Editor {
    /// While a solution hides the sheet, nothing may draw on it unseen. Says whether that is all
    /// that `message` does.
    pub(super) fn steer_tour(&mut self, message: &Message) -> bool {
        let Some(tour) = &mut self.tour else { return false };
        match *message {
            Message::Arrow((down, right), _) => tour.go(down, right),
            Message::Act => tour.go(0, 1),
            Message::Cancel | Message::Delete | Message::Pointer(Pointer::Pressed { .. }) => {
                self.tour = None;
            }
            Message::Pointer(_)
            | Message::Zoom(_)
            | Message::Check(_)
            | Message::Checked(..)
            | Message::Do(_) => return false,
            _ => {
                self.tour = None;
                return false;
            }
        }
        true
    }

    pub(super) fn solutions<'a>(&'a self, tour: &Tour, look: &'a Look) -> Column<'a, Message> {
        let (level, line) = (self.level(), tour.line());
        let (events, name) = (line.events(), move_name(level.game()));
        let is_stored = level.solution() == Some(&events);
        let (length, score) = (counted(line.moves.len(), name), line.ending.score);
        let worth = match level.counts_moves() {
            true => length,
            false => format!("{length} · {} points", words::score(level, score)),
        };
        let steppers = column![
            stepper("Solution", tour.among_lines(), (1, 0), ["Up", "Down"], look),
            container(look.dim(worth)).center_x(Fill),
            stepper("Move", tour.among_moves(), (0, 1), ["Left", "Right"], look),
        ];
        let buttons = row![
            look.button("Watch", Action::TestPlay(Some(events.clone())).into()).small().wide(),
            look.button(
                if is_stored { "Stored" } else { "Store" },
                Message::Apply(Edit::Prove(events))
            )
            .small()
            .wide()
            .when(!is_stored)
            .tip("Keep this line as the level's solution"),
        ];
        column![steppers.spacing(6).height(Fill), buttons.spacing(4)]
    }
}

/// "Solution 2 of 5", between buttons that go back and on `by` so many solutions and moves.
fn stepper<'a>(
    name: &str,
    (at, all): (usize, usize),
    by: (isize, isize),
    keys: [&str; 2],
    look: &'a Look,
) -> Row<'a, Message> {
    let button = |label, sign: isize, key| {
        let go = Message::Check(Check::Go(sign * by.0, sign * by.1));
        look.button(label, go).small().width(56).tip(format!("{key} arrow"))
    };
    let place = container(look.strong(format!("{name} {at} of {all}"), 14.0)).center_x(Fill);
    row![button("Back", -1, keys[0]).when(at > 1), place, button("Next", 1, keys[1]).when(at < all)]
        .align_y(Center)
}
