//! The panel beside the board: the score, its graph, what is left, and the moves.

use iced::widget::{column, container, responsive, row};
use iced::{Bottom, Center, Element, Fill, Right};
use repop_core::history::Node;
use repop_core::play::Seating;
use repop_core::text::grouped;
use repop_picture::Art;

use super::ending::CardPlace;
use super::menu::Menu;
use super::solver::Question;
use super::{GameScreen, Message, Role};
use crate::app::look::colour;
use crate::app::parts::SIDE;
use crate::app::shared::Shared;
use crate::app::words;

impl GameScreen {
    pub(super) fn side<'a>(&'a self, shared: &'a Shared) -> Element<'a, Message> {
        let look = &shared.look;
        let is_solo = self.play.seating() == Seating::Solo;
        let score = if is_solo { self.score(shared) } else { self.both_scores(shared) };
        let consult = |label, question: Question| {
            look.button(label, Message::Consult(question)).when(question.suits(&self.play)).small()
        };
        let tools = row![
            look.button("Best line", Message::Best)
                .when(self.play.history().newest() != Node::ROOT)
                .small()
                .wide()
                .tip("Go to the highest score (B)"),
            consult("Review", Question::Review).wide().tip("Find the moves that cost the most (V)"),
            consult("Finish for me", Question::Finish)
                .width(100)
                .tip("Add the solver's finish as a line, which earns no stars (F)"),
        ];
        let footer = match (self.role, self.play.watched()) {
            (Role::Test, _) => "A test: it ends when you go back",
            _ if shared.behind.is_some() => "Not saved yet",
            (_, watched) if watched.is_some() || self.play.is_study() => {
                "A move of yours starts a branch"
            }
            _ => "Saved as you play",
        };
        let players = self.takes_company().then(|| {
            look.inline_link("Players…", 12.0, Message::Menu(Some(Menu::More)))
                .tip("Play a friend or the computer (M)")
        });
        let moves = responsive(move |room| {
            let list = responsive(move |size| self.move_list(size.height, shared));
            column![list, self.note_panel(room.height, look)].into()
        });
        let graph = (!self.leads_with_moves()).then(|| self.graph(look));
        let standing = || column![score, graph, self.goals(look)].spacing(8).into();
        let content = column![
            self.end_card(CardPlace::Side, shared).unwrap_or_else(standing),
            look.rule(),
            self.line_heading(look),
            self.note_form(look).unwrap_or_else(|| moves.into()),
            tools.spacing(4),
            row![look.dim(footer).size(11.5).width(Fill), players].align_y(Center).height(18),
        ];
        look.busy_panel(content.spacing(8).padding([12, 16])).width(SIDE).into()
    }

    pub(super) fn leads_with_moves(&self) -> bool {
        words::leads_with_moves(self.play.level(), self.play.seating().seats())
    }

    fn score<'a>(&'a self, shared: &'a Shared) -> Element<'a, Message> {
        let (look, level) = (&shared.look, self.level(shared));
        // The score stays as it was until the end card has shown the result.
        let telling = self.card.as_ref().filter(|card| !card.is_told());
        let shown = telling.and(self.play.history().previous()).unwrap_or(self.shown());
        let (score, stars) = (self.play.scores(shown)[0], self.play.stars(shown, level));
        let earned = stars.map_or(0, |stars| stars.earned);
        let goal = level.stars().map(|_| match stars.map(|stars| stars.next) {
            None if let Some(par) = level.par() => format!("par {par} · this line earns none"),
            _ if let Some(par) = level.par() => format!("par {par}"),
            None => "this line earns none".to_owned(),
            Some(Some(next)) => {
                format!("{} star at {}", ["first", "second", "third"][earned], grouped(next))
            }
            Some(None) => "all three stars".to_owned(),
        });
        let best = telling.map_or(shared.catalogue.record(level).best, |card| card.best);
        let best = best.map(|best| format!("your best {}", words::score(level, best)));
        let (caption, figure) = match self.leads_with_moves() {
            true => ("Moves made", grouped(self.play.history().depth(shown) as i64)),
            false => ("Score", grouped(score)),
        };
        let size = (250.0 / figure.len() as f32).min(36.0);
        let goals = column![
            goal.is_some().then(|| look.stars(earned, 17.0)),
            look.dim(goal.unwrap_or_default()),
            look.dim(best.unwrap_or_else(|| "no best score yet".to_owned()))
        ];
        let figure = look.strong(figure, size).line_height(iced::Pixels(44.0));
        let figure = column![look.caption(caption), figure];
        row![figure, goals.align_x(Right).width(Fill)].align_y(Bottom).height(60).into()
    }

    fn both_scores<'a>(&'a self, shared: &'a Shared) -> Element<'a, Message> {
        let (look, state) = (&shared.look, self.play.state());
        let seat = |(seat, &score): (usize, &i64)| -> Element<'a, Message> {
            let fixed = self.play.seating().computer_seat() == Some(seat)
                || self.play.opened_at(self.play.tip()).is_some();
            let name: Element<_> = if fixed {
                container(look.name(self.seat_name(seat, shared), 14.0)).padding([6, 10]).into()
            } else {
                let rename = move |name| Message::NamePlayer(seat, name);
                look.field(&self.seat_name(seat, shared), &self.play.names()[seat], rename)
                    .on_submit(Message::Menu(None))
                    .into()
            };
            let ink = [look.palette.accent, look.palette.good][seat];
            let to_move = state.has_moves() && state.turn() == seat;
            let dot = look.art(Art::Disc(if to_move { ink } else { look.palette.raised }), 10.0);
            let score = look.strong(grouped(score), 20.0).color(colour(ink)).width(72);
            row![dot, name, score.align_x(Right)].spacing(8).align_y(Center).into()
        };
        column(state.scores().iter().enumerate().map(seat)).spacing(6).into()
    }
}
