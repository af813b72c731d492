//! What the live check has found.

use iced::widget::{Column, Row, column, container, row};
use iced::{Center, Element, Fill};
use repop_core::board::is_piece;
use repop_core::event::count_moves;
use repop_core::level::Game;
use repop_core::problems::{Problem, stars_out_of_reach};
use repop_core::text::counted;
use repop_data::design::{Property, Tour};
use repop_solve::analyse::{Figure, figures};

use super::{Action, Editor, Message, Update};
use crate::app::look::{Look, colour};
use crate::app::shared::Shared;
use crate::app::words;

const MARGIN: [f32; 2] = [0.0, 16.0];

/// What the author asks of the check.
#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Check {
    ShowOpenings,
    ShowSolutions,
    ShowLimits,
    ShowFigures,
    /// On by so many solutions, or by so many moves.
    Go(isize, isize),
    PointAt(Option<u32>),
    SetLimit(Option<u32>),
    SearchLonger,
    Stop,
}

impl Editor {
    pub(super) fn use_check(&mut self, check: Check) -> Update {
        match check {
            Check::ShowOpenings => (self.aim, self.shows_openings) = (None, !self.shows_openings),
            Check::ShowSolutions => {
                self.bench().put_down();
                self.tour = Tour::new(self.level(), &self.findings.analysis.examples);
            }
            Check::ShowLimits => (self.shows_limits, self.pointed_limit) = (true, None),
            Check::ShowFigures => (self.shows_limits, self.tour) = (false, None),
            Check::Go(lines, moves) => self.tour.iter_mut().for_each(|tour| tour.go(lines, moves)),
            Check::PointAt(limit) => self.pointed_limit = limit,
            Check::SetLimit(limit) => return self.set_limit(limit),
            Check::SearchLonger => return self.search(),
            Check::Stop => self.stop_search(),
        }
        Update::none()
    }

    pub(super) fn checks<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let look = &shared.look;
        let (title, content) = match &self.tour {
            Some(tour) => ("Solutions", self.solutions(tour, look)),
            None if self.shows_limits && !self.level().is_endless() => {
                ("Clears by limit", self.limits(look))
            }
            None => return self.findings(shared),
        };
        let done = look.inline_link("Done", 12.0, Message::Check(Check::ShowFigures)).tip("Esc");
        column![heading(title, done.into(), look), content.padding(MARGIN).height(Fill)].spacing(5)
    }

    fn findings<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let (look, level, found) = (&shared.look, self.level(), &self.findings);
        if self.sheet.cells().all(|(_, symbol)| !is_piece(symbol)) {
            let advice = look.dim("Pick a piece and drag on the board, or press Generate. Your level is checked as you draw.");
            let title = look.strong("Nothing drawn yet", 15.0);
            let content = column![look.caption("Check"), title, advice];
            return content.spacing(5).padding(MARGIN).width(Fill);
        }
        let best = found.analysis.best.as_ref().filter(|_| found.finished);
        let out_of_reach = best.and_then(|best| stars_out_of_reach(level, best.ending.score));
        let problems = found.problems.iter().chain(&out_of_reach).map(|it| show(it, look));
        let had_scores = (self.original.as_ref())
            .filter(|old| old.id() != level.id() && shared.catalogue.record(old).best.is_some());
        let warning = |words| look.inked(words, 12.5, look.palette.warning);
        let figures = figures(level, &found.analysis).map(|it| self.figure(it, look).into());
        let findings = column![
            self.verdict(look),
            self.design.broke_solution().then(|| warning(
                "That edit broke the solution, so it was dropped. Undo brings it back."
            )),
            had_scores.map(|_| warning("These edits start new scores. The old replays stay.")),
            column(problems).spacing(2),
            column(figures),
        ];
        column![
            heading("Check", self.search_state(look).into(), look),
            container(look.scrolling(findings.spacing(4).padding(MARGIN))).height(Fill),
            self.offers(look).spacing(4).padding(MARGIN),
        ]
        .spacing(5)
    }

    /// Whether the search goes on, and how to change that.
    fn search_state<'a>(&self, look: &'a Look) -> Row<'a, Message> {
        let found = &self.findings;
        let link = |label, check| look.inline_link(label, 12.0, Message::Check(check));
        let action = match found.finished {
            true => (!found.analysis.complete).then(|| {
                let time = words::clock(found.next_time());
                link("Search longer", Check::SearchLonger).tip(format!("For up to {time} more"))
            }),
            false => found.has_searched().then(|| link("Stop", Check::Stop)),
        };
        row![(!found.finished).then(|| look.dim("searching…").size(11)), action].align_y(Center)
    }

    fn figure<'a>(
        &self,
        (figure, value): (Figure, Option<String>),
        look: &'a Look,
    ) -> Row<'a, Message> {
        let link = |label, check| look.inline_link(label, 12.5, Message::Check(check));
        let show = match figure {
            Figure::Openings => Some(
                link(if self.shows_openings { "Hide" } else { "Show" }, Check::ShowOpenings)
                    .tip("Light the first moves after which it can still be cleared"),
            ),
            Figure::Solutions if !self.findings.analysis.examples.is_empty() => {
                Some(link("Step through", Check::ShowSolutions).tip("See each on the board"))
            }
            _ => None,
        };
        let value = look.strong(value.unwrap_or_else(|| "–".to_owned()), 12.5);
        let label = look.text(figure.label(self.level().game())).size(12.5);
        row![label, show, container(value).align_right(Fill)].spacing(2).height(19).align_y(Center)
    }

    /// What can be done with the findings.
    fn offers<'a>(&self, look: &'a Look) -> Row<'a, Message> {
        let (level, found) = (self.level(), &self.findings.analysis);
        let watch = Action::TestPlay(found.best.as_ref().map(|line| line.events()));
        let stars = found.stars.filter(|_| self.findings.finished).unwrap_or_default();
        let typed = stars.map(|score| score.to_string()).join(" ");
        let stars_tip = match found.stars.filter(|_| self.findings.finished) {
            Some(stars) => format!(
                "From what games score: {}",
                stars.map(|score| words::score(level, score)).join(" · ")
            ),
            None => "From what games score, once the check has ended".to_owned(),
        };
        let button = |label, message| look.button(label, message).small().wide();
        row![
            button("Watch best", watch.into()).when(found.best.is_some()),
            button("Set stars", Message::Choose(Property::Stars, typed))
                .when(self.findings.finished && found.stars.is_some())
                .tip(stars_tip),
            button("Set limit…", Message::Check(Check::ShowLimits))
                .when(!level.is_endless())
                .tip("From a chart of how often each limit is cleared"),
        ]
    }

    fn verdict<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let (found, palette, level) = (&self.findings, look.palette, self.level());
        let (headline, ink, detail) = match (level.solution(), found.impossible()) {
            _ if level.is_endless() && self.setting.has_moves() => {
                let detail =
                    "It has no goal, and ends when no move is left. Set a goal to give it one.";
                ("Played for points", palette.good, Some(detail.to_owned()))
            }
            (Some(line), _) if self.proven => {
                let moves = count_moves(line.iter().copied());
                let moves = counted(moves, move_name(level.game()));
                let detail = format!("A solution of {moves} is stored with it.");
                ("Proven: it can be cleared", palette.good, Some(detail))
            }
            (_, Some(reason)) => {
                let listed = found.problems.iter().any(|problem| problem.sentence == reason);
                ("Cannot be cleared", palette.warning, (!listed).then(|| words::sentence(reason)))
            }
            (_, None) => {
                let advice = "There may still be one. Clear it in Test play to prove it.";
                ("No clearing line found yet", palette.dim, found.finished.then(|| advice.into()))
            }
        };
        column![look.strong(headline, 15.0).color(colour(ink)), detail.map(|it| look.dim(it))]
    }
}

fn heading<'a>(title: &str, beside: Element<'a, Message>, look: &'a Look) -> Row<'a, Message> {
    row![look.caption(title).width(Fill), beside].padding(MARGIN).height(16).align_y(Center)
}

pub(super) fn move_name(game: Game) -> &'static str {
    match game {
        Game::Bubble => "shot",
        _ => "move",
    }
}

fn show<'a>(problem: &Problem, look: &'a Look) -> Element<'a, Message> {
    let sentence = look.dim(words::sentence(&problem.sentence)).width(Fill);
    let button = look.link("Show me", Message::ShowMe(problem.cells.clone())).padding([0, 4]);
    row![sentence, (!problem.cells.is_empty()).then_some(button)].align_y(Center).into()
}
