//! What is left to do and to do it with: quotas, gems, moves, the countdowns, the tiles and the queue.

use iced::widget::tooltip::Position;
use iced::widget::{column, row};
use iced::{Center, Element, Fill};
use repop_core::board::{Colour, Lattice, Piece};
use repop_core::level::Rules;
use repop_core::text::grouped;
use repop_picture::Art;

use super::{GameScreen, Message};
use crate::app::look::{Look, colour};
use crate::app::words;

/// As many bubbles of a queue as fit on two lines.
const QUEUE_SHOWN: usize = 22;

impl GameScreen {
    pub(super) fn goals<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let (state, history) = (self.play.state(), self.play.history());
        // As with the score, a shot in flight has collected nothing yet.
        let earlier = (self.shown() != history.cursor()).then(|| history.state_at(self.shown()));
        let state = earlier.as_ref().unwrap_or(state);
        let detail = match state.rules() {
            Rules::SameGame(rules) => {
                (!state.rules().refills() && rules.goal.is_empty()).then(|| self.tiles_left(look))
            }
            Rules::Bubble(rules) => (!rules.queue.is_empty()).then(|| self.queue(look)),
            _ => unreachable!(),
        };
        let figure = |counter: &words::Counter| {
            let ink = if counter.urgent { look.palette.warning } else { look.palette.text };
            let (words, ink) = if counter.met {
                ("✓".to_owned(), look.palette.good)
            } else {
                (grouped(counter.count.into()), ink)
            };
            look.strong(words, 22.0).color(colour(ink))
        };
        let counters = words::counters(state);
        let quota = |counter: &words::Counter| {
            let picture =
                look.art(Art::Piece(state.board().layout().lattice, counter.piece?), 26.0);
            let quota = row![picture, figure(counter)].spacing(5).align_y(Center);
            Some(look.tipped(quota, &counter.caption, Position::Bottom))
        };
        let quotas = Vec::from_iter(counters.iter().filter_map(quota));
        let quotas = (!quotas.is_empty()).then(|| {
            column![look.caption("To collect"), row(quotas).spacing(14).wrap().vertical_spacing(2)]
        });
        let mut figures =
            counters.iter().filter(|counter| counter.piece.is_none()).map(|counter| {
                let figure =
                    row![figure(counter), look.dim(counter.unit)].spacing(5).align_y(Center);
                column![look.caption(&counter.caption), figure].width(Fill)
            });
        let pairs = std::iter::from_fn(|| Some(row![figures.next()?, figures.next()].into()));
        column![quotas].extend(pairs).push(detail).spacing(6).into()
    }

    fn tiles_left<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let board = self.play.state().board();
        let (now, drawn) = (board.colour_counts(), self.play.level().rows().concat());
        let count = |colour: Colour| {
            let tile = look.art(Art::Piece(board.layout().lattice, Piece::Coloured(colour)), 18.0);
            row![tile, look.dim(now[colour.index()].to_string())].spacing(5).align_y(Center).into()
        };
        let colours = Colour::among(drawn.as_bytes());
        row(colours.into_iter().map(count)).spacing(12).wrap().vertical_spacing(4).into()
    }

    /// The bubbles to come, from the one in the launcher.
    fn queue<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let state = self.play.state();
        let held = state.hand().into_iter().flat_map(|hand| [hand.current, hand.next]);
        let left = state.hand().and(state.moves_left()).unwrap_or(0) as usize;
        let bubble =
            |colour| look.art(Art::Piece(Lattice::Bubble, Piece::Coloured(colour)), 20.0).into();
        let bubbles = held.chain(state.upcoming()).take(left.min(QUEUE_SHOWN)).map(bubble);
        let more = (left > QUEUE_SHOWN).then(|| look.dim("…"));
        let strip = row(bubbles).push(more).spacing(2).wrap().vertical_spacing(2);
        column![look.caption("To come"), strip].spacing(3).into()
    }
}
