//! What the live check has found.

use iced::widget::{Column, column, row};
use iced::{Center, Element, Fill};

use super::{Action, Editor, Message};
use crate::app::controls::Tone;
use crate::app::look::{Look, colour};
use crate::app::shared::Shared;
use crate::app::words;
use crate::board::is_piece;
use crate::design::problems::{Problem, stars_out_of_reach};
use crate::design::{Edit, Property, Verdict};
use crate::text::{counted, grouped};

impl Editor {
    pub(super) fn checks<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let (look, level, found) = (&shared.look, self.level(), &self.findings);
        if self.sheet.cells().all(|(_, symbol)| !is_piece(symbol)) {
            let advice = look.dim("Pick a piece and drag on the board, or press Generate. Your level is checked as you draw.");
            return column![look.caption("Check"), look.strong("Nothing drawn yet", 15.0), advice]
                .spacing(5)
                .width(Fill);
        }
        let out_of_reach = found
            .best
            .as_ref()
            .filter(|_| found.complete)
            .and_then(|&(best, _)| stars_out_of_reach(level, best));
        let problems =
            found.problems.iter().chain(&out_of_reach).map(|problem| show(problem, look));
        let figure = |label, value: Option<String>| {
            row![
                look.text(label).size(13).width(Fill),
                look.strong(value.unwrap_or_else(|| "–".to_owned()), 13.0)
            ]
        };
        let rate =
            found.random.filter(|&(_, played)| played > 0).map(|(cleared, played)| {
                match 100 * u64::from(cleared) / u64::from(played) {
                    0 if cleared > 0 => "under 1%".to_owned(),
                    percent => format!("{percent}%"),
                }
            });
        let watch = Action::TestPlay(found.best.as_ref().map(|(_, line)| line.clone()));
        let stars = found.stars().map(|stars| stars.map(|score| score.to_string()).join(" "));
        let buttons = row![
            look.button("Watch best", watch.into()).when(found.best.is_some()).small().wide(),
            look.button(
                "Set stars",
                Message::Apply(Edit::Set(Property::Stars, stars.clone().unwrap_or_default()))
            )
            .when(stars.is_some())
            .small()
            .wide()
            .tip("From the best score found"),
        ];
        let had_scores = self.revision().filter(|(old, new)| {
            old.id() != new.id() && shared.catalogue.record(old).best.is_some()
        });
        let warning = |words| look.inked(words, 12.5, look.palette.warning);
        column![
            row![
                look.caption("Check").width(Fill),
                (!found.complete).then(|| look.dim("searching…").size(11))
            ],
            self.verdict(look),
            self.design.broke_solution().then(|| warning(
                "That edit broke the solution, so it was dropped. Undo brings it back."
            )),
            had_scores.map(|_| warning("These edits start new scores. The old replays stay.")),
            Column::with_children(problems).spacing(2),
            figure("Best score found", found.best.as_ref().map(|&(best, _)| grouped(best))),
            figure("Random play clears", rate),
            buttons.spacing(6),
        ]
        .spacing(5)
    }

    fn verdict<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let (found, palette) = (&self.findings, look.palette);
        let headline = |words, ink| look.strong(words, 15.0).color(colour(ink)).width(Fill);
        let stored = self.level().solution().filter(|_| found.proven);
        match (stored, &found.verdict) {
            (Some(line), _) => {
                let detail =
                    format!("Its solution of {} is stored with it.", counted(line.len(), "move"));
                column![headline("Proven: it can be cleared", palette.good), look.dim(detail)]
                    .into()
            }
            (None, Verdict::Clearable(line)) => {
                let keep = look
                    .button("Keep proof", Message::Apply(Edit::Prove(line.clone())))
                    .primary()
                    .small();
                let tip = format!(
                    "Store the solver's line of {} as the solution",
                    counted(line.len(), "move")
                );
                row![headline("Can be cleared", palette.good), keep.tip(tip)].align_y(Center).into()
            }
            (None, Verdict::Unclearable(reason)) => {
                let listed = found.problems.iter().any(|problem| problem.sentence == *reason);
                column![
                    headline("Cannot be cleared", palette.warning),
                    (!listed).then(|| look.dim(words::sentence(reason)))
                ]
                .into()
            }
            (None, Verdict::Open) => {
                let advice = found.complete.then(|| {
                    look.dim("There may still be one. Clear it in Test play to prove it.")
                });
                column![headline("No clearing line found yet", palette.dim), advice].into()
            }
        }
    }
}

fn show<'a>(problem: &Problem, look: &'a Look) -> Element<'a, Message> {
    let button = look
        .button("Show me", Message::ShowMe(problem.cells.clone()))
        .tone(Tone::Link)
        .small()
        .padding([0, 4]);
    row![
        look.dim(words::sentence(&problem.sentence)).width(Fill),
        (!problem.cells.is_empty()).then_some(button)
    ]
    .align_y(Center)
    .into()
}
