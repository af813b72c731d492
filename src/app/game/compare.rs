//! Comparing: choosing another game of the level, and seeing its board beside this one.

use std::sync::Arc;

use iced::widget::{Column, column, container, row};
use iced::{Center, Element, Fill};
use repop_core::Item;
use repop_core::history::Node;
use repop_core::play::PlayChange;
use repop_core::replay::Replay;
use repop_core::text::{counted, grouped};
use repop_data::contest::Submission;
use repop_data::library::Rival;
use repop_data::store::{FileId, ReplayMark};
use repop_picture::{Art, Icon, Rgb, Scene, extent_of};

use super::menu::Menu;
use super::{Action, GameScreen, Update};
use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::shared::Shared;
use crate::app::widget::{Clipped, Stage, Touch};
use crate::app::words;
use crate::app::work::{self, Job, Ticket};

/// The most games listed under one heading. Typing a name finds the other rows of a contest.
const MOST_LISTED: usize = 20;

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Choose,
    Found(Ticket, Arc<[Rival]>),
    Search(String),
    Kept(FileId),
    Entered(Arc<Submission>),
    /// Add this replay, which came from `source`, as a line.
    With {
        replay: Box<Replay>,
        source: String,
        mine: bool,
    },
    SideBySide(bool),
    /// Go to the line with this end, after as many moves as now.
    Switch(Node),
}

impl From<Message> for super::Message {
    fn from(message: Message) -> Self {
        Self::Compare(message)
    }
}

impl super::Message {
    /// Adds someone else's replay, which came from `source`, as a line.
    pub fn compare_with(replay: Box<Replay>, source: String) -> Self {
        Message::With { replay, source, mine: false }.into()
    }
}

#[derive(Default)]
pub(super) struct Comparing {
    finding: Job,
    rivals: Arc<[Rival]>,
    search: String,
    side_by_side: bool,
}

impl GameScreen {
    pub(super) fn compare(&mut self, message: Message, shared: &Shared) -> Update {
        let (library, comparing) = (shared.library.clone(), &mut self.comparing);
        let failed = |error: &dyn ToString| Action::Tell(Notice::error(error.to_string())).into();
        match message {
            Message::Choose => {
                let level = self.play.level().clone();
                let found =
                    comparing.finding.start(move |_, send| send(library.rivals(&level).into()));
                let found = found.map(|(ticket, rivals)| Message::Found(ticket, rivals).into());
                return self.update(super::Message::Menu(Some(Menu::Compare)), shared).and(found);
            }
            Message::Found(ticket, rivals) if comparing.finding.finishes(ticket) => {
                comparing.rivals = rivals
            }
            Message::Found(..) => {}
            Message::Search(search) => comparing.search = search,
            Message::Kept(file) => {
                let (source, mine) =
                    ("your game".to_owned(), ReplayMark::of(&file) != ReplayMark::Borrowed);
                let read = move || match library.replay(&file) {
                    Ok(replay) => Message::With { replay: replay.into(), source, mine }.into(),
                    Err(error) => failed(&error),
                };
                return work::background(read).into();
            }
            Message::Entered(submission) => {
                let source = submission.location.to_string();
                let read = move || match submission.read() {
                    Ok(Item::Replay(replay)) => super::Message::compare_with(replay.into(), source),
                    _ => failed(&format!("cannot read {source}")),
                };
                return work::background(read).into();
            }
            Message::With { replay, source, mine } => return self.add_line(replay, &source, mine),
            Message::SideBySide(on) => comparing.side_by_side = on,
            Message::Switch(tip) => {
                let history = self.play.history();
                let node = self.play.along(tip, history.depth(history.cursor()));
                let switched = self.go(tip, shared).and(self.go(node, shared));
                self.animation = None;
                return switched;
            }
        }
        Update::none()
    }

    fn add_line(&mut self, replay: Box<Replay>, source: &str, mine: bool) -> Update {
        self.playback.stop();
        let refusal = self.play.apply(PlayChange::Open { replay, mine }).err();
        let fault = self.play.opened().last().and_then(|opened| opened.fault.as_ref());
        let notice = match (refusal, fault, self.play.parting()) {
            (Some(refusal), ..) => {
                Notice::error(format!("cannot compare with {source}: {refusal}"))
            }
            (_, Some(fault), _) => Notice::error(format!("{source} is invalid: {fault}")),
            (.., Some(number)) => Notice::news(format!(
                "Verified, and added as a line. Move {number} is the first that differs"
            )),
            (.., None) => Notice::news("Verified. No move of it differs from this game's"),
        };
        let before_parting = self.play.parting().map(|number| self.play.line()[number - 1]);
        let moved =
            before_parting.map_or_else(Update::none, |node| self.act(PlayChange::GoTo(node)));
        (self.animation, self.menu, self.comparing.side_by_side) = (None, None, true);
        Update::all([moved, self.arrive(), Update::action(Action::Tell(notice))])
    }

    pub(super) fn games_on_offer<'a>(&'a self, shared: &'a Shared) -> Column<'a, super::Message> {
        let (look, level, seats) = (&shared.look, self.play.level(), self.play.seating().seats());
        let offer = |title, detail, message: Message| -> Element<'a, super::Message> {
            look.clickable(look.titled(title, detail), message.into()).padding([5, 10]).into()
        };
        let best = shared.catalogue.best_game(level).map(|best| &best.file);
        let kept = shared.catalogue.games_of(level).into_iter();
        let kept = kept.filter(|kept| kept.item.players.len() == seats);
        let own = kept.take(MOST_LISTED).map(|kept| {
            let game = &kept.item;
            let result = words::result(level, &game.scores, game.moves, game.outcome)
                + &words::help(game.assists);
            let title =
                if best == Some(&kept.file) { format!("Your best: {result}") } else { result };
            offer(title, words::when(kept.date()), Message::Kept(kept.file.clone()))
        });
        let own: Vec<_> = own.collect();

        let Comparing { finding, rivals, search, .. } = &self.comparing;
        let search_field = (rivals.len() > MOST_LISTED).then(|| {
            look.field("Search the players", search, |search| Message::Search(search).into())
        });
        let search = search.to_lowercase();
        let wanted =
            |rival: &&Rival| seats == 1 && rival.row.player.to_lowercase().contains(&search);
        let entered = rivals.iter().filter(wanted).take(MOST_LISTED);
        let entered = entered.map(|Rival { contest, row, submission }| {
            let (player, moves) = (words::or(&row.player, "No name"), counted(row.events, "move"));
            let score =
                if level.counts_moves() { String::new() } else { grouped(row.score) + " in " };
            let title = format!("{player}: {score}{moves}");
            let detail = format!("Rank {} in {}", row.rank, words::or(contest, "a contest"));
            offer(title, detail, Message::Entered(Arc::clone(submission)))
        });

        let section = |caption, offers: Vec<_>, none| {
            let none = offers.is_empty().then(|| look.dim(none));
            column![look.caption(caption)].extend(offers).push(none).spacing(2)
        };
        let no_rival = if finding.is_running() {
            "Looking…"
        } else {
            "No contest of yours has such a game."
        };
        column![
            look.button("A replay from a file…", Action::Compare.into()).wide(),
            section("Your games", own, "Each game that you finish on this level is listed here."),
            search_field,
            section("Contests", entered.collect(), no_rival),
        ]
    }

    /// What to call the line that ends at `tip`, beside another.
    pub(super) fn line_label(&self, tip: Node) -> String {
        let opened = self.play.opened().iter().rfind(|opened| opened.tip == tip);
        match opened.filter(|_| self.play.given_name(tip).is_none()) {
            Some(opened) if opened.mine => "Your earlier game".to_owned(),
            Some(opened) => words::players(opened.replay.players()),
            None => words::or(&self.play.line_name(tip).unwrap_or_default(), "Your line"),
        }
    }

    /// What each of the graph's curves is, if it has several.
    pub(super) fn legend<'a>(
        &self,
        curves: Vec<(String, Rgb)>,
        look: &'a Look,
    ) -> Option<Element<'a, super::Message>> {
        let several = curves.len() > 1;
        let key = |(label, ink)| {
            let label = Clipped::new(label, 11.5, look.palette.dim);
            row![look.art(Art::Disc(ink), 8.0), label].spacing(4).align_y(Center).into()
        };
        let both = (self.play.rival().is_some() && !self.comparing.side_by_side).then(|| {
            look.inline_link("Both", 11.5, Message::SideBySide(true).into())
                .tip("Show the two boards side by side")
        });
        let keys = row(curves.into_iter().rev().map(key)).push(both);
        several.then(|| keys.spacing(6).align_y(Center).height(16).into())
    }

    /// `own` and, if that is asked for, the compared line's board after as many moves.
    pub(super) fn boards<'a>(
        &'a self,
        own: Stage<'a, super::Message>,
        look: &'a Look,
    ) -> Element<'a, super::Message> {
        let Some(tip) = self.play.rival().filter(|_| self.comparing.side_by_side) else {
            return own.into();
        };
        let history = self.play.history();
        let depth = history.depth(history.cursor());
        let node = self.play.along(tip, depth);
        let state = history.state_at(node);
        let other = Stage {
            look,
            extent: extent_of(&state),
            camera: self.camera,
            scene: Box::new(move |_| Scene::of(&state, &look.palette)),
            still_at: None,
            touch: Touch::Aims,
            on_pointer: Box::new(|_| None),
        };
        let caption = |tip, node, ink: Rgb| {
            let score = words::standing(
                self.play.level(),
                &self.play.scores(node)[..self.play.seating().seats()],
                self.play.history().depth(node),
            );
            let ended = if history.depth(node) < depth { ", at its end" } else { "" };
            let label = look.name(format!("{} · {score}{ended}", self.line_label(tip)), 13.5);
            row![look.art(Art::Disc(ink), 10.0), label].spacing(6).align_y(Center).height(28)
        };
        let tools = row![
            look.link("Switch", Message::Switch(tip).into()).tip("Step through this line instead"),
            look.tool(Icon::Cross, "Show one board", Message::SideBySide(false).into()),
        ];
        let left = column![caption(self.play.tip(), history.cursor(), look.palette.accent), own];
        let right = column![caption(tip, node, look.palette.dim).push(tools), other];
        row![container(left).width(Fill), container(right).width(Fill)].spacing(16).into()
    }
}
