//! The strip above the board, which says what matters most just now. Its height is fixed for a
//! level, so the board never moves.

use iced::widget::{column, container, row};
use iced::{Center, Element, Fill};
use repop_core::history::Node;
use repop_core::level::Rules;
use repop_core::play::{Credit, OpenedReplay, Seating};
use repop_core::problems::problems;
use repop_core::text::{counted, printable, shorten};
use repop_picture::{Palette, Rgb};
use repop_solve::coach::{Talk, Tone, cost_of_help};

use super::solver::Question;
use super::{GameScreen, Message, Role};
use crate::app::look::colour;
use crate::app::shared::Shared;
use crate::app::words;

/// The height of a line of text. The strip has three, or up to five for a level's note.
const LINE: f32 = 18.0;

struct Status {
    headline: Option<(String, Rgb)>,
    detail: String,
    /// The last button is the primary one.
    buttons: Vec<(&'static str, Message)>,
}

impl Status {
    fn new(headline: impl Into<String>, ink: Rgb, detail: impl Into<String>) -> Self {
        Self { headline: Some((headline.into(), ink)), detail: detail.into(), buttons: Vec::new() }
    }

    fn plain(detail: impl Into<String>) -> Self {
        Self { headline: None, detail: detail.into(), buttons: Vec::new() }
    }

    fn offering(mut self, label: &'static str, message: Message) -> Self {
        self.buttons.push((label, message));
        self
    }
}

impl GameScreen {
    pub(super) fn status<'a>(&'a self, shared: &'a Shared) -> Element<'a, Message> {
        let (look, palette) = (&shared.look, &shared.look.palette);
        let opened = self.play.opened_at(self.play.tip());
        let Status { headline, detail, buttons } = self
            .cost_of_help(palette)
            .or_else(|| self.consulting(palette))
            .or_else(|| self.coaching(palette))
            .or_else(|| Some(self.verdict(opened?, palette)))
            .or_else(|| self.ending(shared))
            .or_else(|| self.nothing_to_play(shared))
            .unwrap_or_else(|| self.briefing(shared));
        let size = if headline.is_some() { 12.5 } else { 13.5 };
        let headline = headline.map(|(words, ink)| look.strong(words, 15.0).color(colour(ink)));
        let words = column![headline, look.dim(detail).size(size)].width(Fill);
        let words = look.scrolling(words.padding(iced::padding::left(8).right(14)));
        let count = buttons.len();
        let button =
            |((label, message), number)| look.button(label, message).lit(number == count).into();
        let strip = row![words.width(Fill)].extend(buttons.into_iter().zip(1..).map(button));
        let lines = self.level(shared).note().lines().count().clamp(3, 5);
        container(strip.spacing(8).align_y(Center)).center_y(LINE * lines as f32).into()
    }

    fn cost_of_help(&self, palette: &Palette) -> Option<Status> {
        let asked = self.unconfirmed.clone()?;
        let [headline, detail] = cost_of_help(matches!(asked, Message::Coach(_)));
        let status = Status::new(headline, palette.warning, detail);
        Some(status.offering("Not now", Message::CancelSolver).offering("Show me", asked))
    }

    fn nothing_to_play(&self, shared: &Shared) -> Option<Status> {
        (self.play.history().cursor() == Node::ROOT && !self.play.state().has_moves()).then(|| {
            let problems = problems(self.play.level());
            let reason = problems.first().map(|problem| words::sentence(&problem.sentence));
            let headline = "This level is over before it starts";
            Status::new(headline, shared.look.palette.warning, reason.unwrap_or_default())
        })
    }

    fn consulting(&self, palette: &Palette) -> Option<Status> {
        let busy = |headline: String| {
            Status::new(headline, palette.accent, "You can play on meanwhile; a move cancels it.")
                .offering("Cancel", Message::CancelSolver)
        };
        Some(match self.solver.question {
            Some(Question::Hint) => busy("Looking for the best move…".to_owned()),
            Some(Question::Finish) => busy("Looking for the best finish…".to_owned()),
            Some(Question::Review) => busy(format!("Reviewing… {}%", self.solver.progress)),
            Some(Question::Reply) => return None,
            Some(Question::Outlook) | None => {
                let hint = self.solver.hint.as_ref()?;
                let promise =
                    hint.promise.map(|score| words::promise(self.play.level(), score) + " ");
                let detail = format!("{}Space makes the move.", promise.unwrap_or_default());
                Status::new(format!("Hint: {}", hint.advice.words()), palette.good, detail)
            }
        })
    }

    fn verdict(&self, opened: &OpenedReplay, palette: &Palette) -> Status {
        if let Some(fault) = &opened.fault {
            let held = counted(self.play.moves(opened.tip), "move");
            let detail = format!("{} You can watch {held} of it.", words::sentence(fault));
            return Status::new("This replay is invalid", palette.bad, detail);
        }
        let result = self.play.result(opened.tip);
        let help = words::help(opened.replay.assists().unwrap_or_default());
        let detail = format!("These moves give this score. {}", words::NOT_PROOF);
        Status::new(format!("Verified: {result}{help}"), palette.good, detail)
    }

    fn ending(&self, shared: &Shared) -> Option<Status> {
        let ending = self.play.ending(self.shown())?;
        let (mut headline, ink) = self.headline(ending, shared);
        if self.play.seating() == Seating::Solo {
            let moves = self.play.moves(self.shown());
            headline +=
                &format!(", with {}", words::standing(self.play.level(), &[ending.score], moves));
        }
        let cleared = self.play.level().is_completed_by(ending.outcome);
        let detail = match (self.role, ending.credit) {
            (Role::Test, Credit::Full) if cleared => {
                "If this line beats the solution, it replaces it."
            }
            (Role::Own, Credit::Helped | Credit::Borrowed) if self.card.is_none() => {
                words::no_stars(ending.credit)
            }
            (Role::Own, _) if cleared => "The game is kept under Replays. Undo still works.",
            _ => "Undo, and try another move: this line stays in the list.",
        };
        // The card says all this at more length.
        if self.card.is_some() {
            return Some(Status::plain(detail));
        }
        let copy = self.copy_result(shared).map(|copy| ("Copy result", copy));
        let buttons =
            copy.into_iter().chain(self.ways_on(ending, shared).into_iter().rev()).collect();
        Some(Status { buttons, ..Status::new(headline, ink, detail) })
    }

    fn briefing(&self, shared: &Shared) -> Status {
        let (level, palette) = (self.level(shared), &shared.look.palette);

        let advice = match level.rules() {
            Rules::SameGame(rules) => {
                format!("Click {}, or use the arrows and Space.", words::poppable(rules))
            }
            Rules::Bubble(_) => {
                "Aim with the mouse, or with Left and Right. Click or press Space to shoot."
                    .to_owned()
            }
            _ => unreachable!(),
        };
        let advice = match self.play.seating() {
            Seating::Solo => format!("{} {advice}", words::briefing(level)),
            _ => Vec::from_iter(words::twists(level.rules()).into_iter().chain([advice])).join(" "),
        };
        if self.play.is_computers_turn() && self.solver.question.is_none() {
            let detail = "Click the board to have it move from here.";
            Status::new("The computer's turn", palette.accent, detail)
        } else if self.play.is_computers_turn() {
            Status::new("The computer is thinking…", palette.dim, advice)
        } else if self.play.seating().computer_seat().is_some() {
            Status::new("Your move", palette.accent, advice)
        } else if self.play.seating() == Seating::Pair {
            let name = self.seat_name(self.play.state().turn(), shared);
            Status::new(format!("To move: {name}"), palette.accent, advice)
        } else {
            let note = level.note().lines().map(printable).collect::<Vec<_>>().join("\n");
            Status::plain(if note.trim().is_empty() { advice } else { note })
        }
    }

    fn coaching(&self, palette: &Palette) -> Option<Status> {
        let Talk { tone, headline, detail, steps } = self.coach.talk(&self.play)?;
        let ink = match tone {
            Tone::Plain => palette.accent,
            Tone::Good => palette.good,
            Tone::Warning => palette.warning,
        };
        let buttons =
            steps.into_iter().map(|(label, step)| (label, Message::Coach(step))).collect();
        Some(Status { buttons, ..Status::new(headline, ink, detail) })
    }

    pub(super) fn seat_name(&self, seat: usize, shared: &Shared) -> String {
        let opened = self.play.opened_at(self.play.tip());
        let name = opened.map_or_else(
            || self.play.player(seat, shared.settings.own_name()),
            |opened| opened.replay.players()[seat].clone(),
        );
        let has_computer = self.play.seating().computer_seat().is_some();
        let unnamed = if has_computer { "You".to_owned() } else { format!("Player {}", seat + 1) };
        shorten(&words::or(&name, &unnamed), 40)
    }
}
