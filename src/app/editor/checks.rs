//! What the live check has found.

use iced::widget::{Column, Row, column, container, row};
use iced::{Center, Element, Fill};
use repop_core::board::is_piece;
use repop_core::event::Event;
use repop_core::level::Game;
use repop_core::problems::{Problem, stars_out_of_reach};
use repop_core::text::counted;
use repop_data::design::Property;
use repop_solve::analyse::{Figure, figures, limit_of};

use super::{Action, Editor, Message};
use crate::app::look::{Look, colour};
use crate::app::shared::Shared;
use crate::app::words;

const MARGIN: [f32; 2] = [0.0, 16.0];

impl Editor {
    pub(super) fn checks<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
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
        let searching = (!found.finished).then(|| look.dim("searching…").size(11));
        column![
            row![look.caption("Check").width(Fill), searching].padding(MARGIN),
            container(look.scrolling(findings.spacing(4).padding(MARGIN))).height(Fill),
            self.offers(look).spacing(4).padding(MARGIN),
        ]
        .spacing(5)
    }

    fn figure<'a>(
        &self,
        (figure, value): (Figure, Option<String>),
        look: &'a Look,
    ) -> Row<'a, Message> {
        let show = (figure == Figure::Openings).then(|| {
            let label = if self.shows_openings { "Hide" } else { "Show" };
            look.inline_link(label, 12.5, Message::ShowOpenings)
                .tip("Light the first moves after which it can still be cleared")
        });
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
        let limit = found.shortest.as_ref().map(|line| line.limit());
        let limit_tip = match limit {
            Some(limit) => {
                format!("Allow {}: just enough", counted(limit as usize, move_name(level.game())))
            }
            None => "To the fewest that clear it, once a way is found".to_owned(),
        };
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
            button("Set limit", Message::SetLimit)
                .when(limit.is_some() && limit != limit_of(level))
                .tip(limit_tip),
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
                let moves = line.iter().filter(|&&event| event != Event::Swap).count();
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

fn move_name(game: Game) -> &'static str {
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
