//! The end of a game: the card that shows the result after the last move, and what to play next.

use std::time::{Duration, Instant};

use iced::widget::{column, container, opaque, row, space};
use iced::{Center, Element, Fill};
use repop_core::daily::Daily;
use repop_core::play::{Credit, Ending, Setup};
use repop_core::text::grouped;
use repop_data::library::Onward;
use repop_data::random::NewBoard;
use repop_picture::{Icon, Rgb};

use super::solver::Question;
use super::{Action, GameScreen, Message, Role, Update};
use crate::app::opening::Target;
use crate::app::shared::Shared;
use crate::app::words;
use crate::app::work::{Job, Ticket};

const FRAME: Duration = Duration::from_millis(30);
/// The score counts up, then the bonus is added, and then each star comes in turn.
const COUNTING: Duration = Duration::from_millis(650);
const EXTRA_AT: Duration = Duration::from_millis(850);
const EACH_STAR: Duration = Duration::from_millis(260);
const WHOLE: Duration = Duration::from_millis(1_900);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CardPlace {
    Board,
    Side,
}

pub(super) struct EndCard {
    ending: Ending,
    /// The user's best before this game.
    pub best: Option<i64>,
    /// Elapsed time of the card's animation. `None` while the last move is still being shown.
    told: Option<Duration>,
    timer: Job,
}

impl EndCard {
    /// The card animates from `ends`, when the last move is over. With `None`, it is whole at once.
    pub fn new(ending: Ending, best: Option<i64>, ends: Option<Instant>) -> (Self, Update) {
        let told = ends.is_none().then_some(WHOLE);
        let mut card = Self { ending, best, told, timer: Job::default() };
        let Some(ends) = ends else { return (card, Update::none()) };
        let frames = card.timer.start(move |stop, send| {
            std::thread::sleep(ends.saturating_duration_since(Instant::now()));
            while !stop.is_stopped() && ends.elapsed() < WHOLE {
                send(ends.elapsed());
                std::thread::sleep(FRAME);
            }
            send(WHOLE);
        });
        (card, frames.map(|(ticket, told)| Message::Tell(ticket, told)).into())
    }

    pub fn advance(&mut self, ticket: Ticket, told: Duration) {
        if self.timer.wants(ticket) {
            self.told = Some(told);
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.told.is_none()
    }

    pub fn is_told(&self) -> bool {
        self.told >= Some(WHOLE)
    }

    fn counted_score(&self, told: Duration) -> i64 {
        let Ending { score, extra, .. } = self.ending;
        let share = 1.0 - (1.0 - told.div_duration_f64(COUNTING).min(1.0)).powi(2);
        if told >= EXTRA_AT { score } else { ((score - extra) as f64 * share) as i64 }
    }
}

impl GameScreen {
    /// What to call the end that the cursor is at, and its colour.
    pub(super) fn headline(&self, ending: Ending, shared: &Shared) -> (String, Rgb) {
        let (palette, seating) = (&shared.look.palette, self.play.seating());
        let (words, ink) = match (ending.winner, seating.computer_seat(), ending.outcome) {
            (Some(winner), None, _) => {
                return (format!("{} wins", self.seat_name(winner, shared)), palette.good);
            }
            (Some(winner), Some(computer), _) if winner == computer => {
                ("The computer wins", palette.warning)
            }
            (Some(_), ..) => ("You win", palette.good),
            _ if seating.seats() == 2 => ("A draw", palette.accent),
            (.., outcome) => {
                let level = self.play.level();
                let ink =
                    if level.is_completed_by(outcome) { palette.good } else { palette.warning };
                (words::headline(outcome, level), ink)
            }
        };
        (words.to_owned(), ink)
    }

    /// The buttons for what to play next. The likeliest is first, and is what Enter does.
    pub(super) fn ways_on(&self, ending: Ending, shared: &Shared) -> Vec<(&'static str, Message)> {
        let (level, seating) = (self.level(shared), self.play.seating());
        if self.role == Role::Test {
            return vec![("Back to the editor", Action::Back.into())];
        }
        let afresh =
            || Target::NewGame(Setup { level: level.clone(), seating }, self.origin.clone()).into();
        let way = |onward| match onward {
            Onward::Next(card) => ("Next level", Target::Card(card).into()),
            Onward::TryAgain if ending.credit == Credit::Full => ("Try again", Message::Restart),
            // Playing the same moves again by hand would not make them the user's own.
            Onward::TryAgain => ("Try again", afresh()),
            Onward::AnotherBoard => {
                ("Another board", Target::Made(NewBoard::Like(level.clone()), seating).into())
            }
            Onward::Rematch => ("Rematch", afresh()),
        };
        let onward = shared.catalogue.onward(level, &self.origin, ending, seating.seats());
        onward.into_iter().map(way).collect()
    }

    /// What Copy result does, on a daily board that the user has finished.
    pub(super) fn copy_result(&self, shared: &Shared) -> Option<Message> {
        let result = shared.catalogue.daily_result(Daily::of(self.level(shared))?)?;
        Some(Action::Copy(result).into())
    }

    /// Says whether the score is a new best, and how far the next star is.
    fn standing(&self, card: &EndCard, shared: &Shared) -> String {
        let (Ending { score, credit, .. }, level) = (card.ending, self.level(shared));
        let best = match card.best {
            _ if self.role == Role::Test => "A test sets no best score".to_owned(),
            _ if credit == Credit::TwoPlayers => return String::new(),
            _ if credit != Credit::Full => return words::no_stars(credit).to_owned(),
            Some(best) if score > best => {
                format!("A new best, by {}", words::gap(level, score - best))
            }
            Some(best) => format!("Your best is {}", words::score(level, best)),
            None => "Your first score here".to_owned(),
        };
        let stars = self.play.stars(self.play.history().cursor(), level);
        match stars.and_then(|stars| stars.next) {
            Some(next) if self.leads_with_moves() => {
                format!("{best}\nThe next star takes {}", words::score(level, next))
            }
            Some(next) => format!("{best}\n{} more for the next star", grouped(next - score)),
            None => best,
        }
    }

    /// The card, if it is due and belongs at `place`. It covers the board only if that is empty.
    pub(super) fn end_card<'a>(
        &'a self,
        place: CardPlace,
        shared: &'a Shared,
    ) -> Option<Element<'a, Message>> {
        let (look, card, level) = (&shared.look, self.card.as_ref()?, self.level(shared));
        let is_empty =
            self.play.state().board().pieces().all(|(_, piece)| piece.colour().is_none());
        (is_empty == (place == CardPlace::Board)).then_some(())?;
        let (told, ending, here) = (card.told?, card.ending, self.play.history().cursor());
        let (headline, ink) = self.headline(ending, shared);
        let moves = self.play.moves(here);
        let score = match self.play.state().scores() {
            scores if self.leads_with_moves() => words::standing(level, scores, moves),
            [_] => grouped(card.counted_score(told)),
            both => words::scores(both),
        };
        let Ending { extra, credit, .. } = ending;
        let parts = (told >= EXTRA_AT && extra != 0 && credit != Credit::TwoPlayers).then(|| {
            let moves = grouped(ending.score - extra);
            format!("{moves} from moves · {} {}", words::extra(extra), words::gain(extra))
        });
        let parts = match self.leads_with_moves() {
            true => {
                words::against_par(level, moves).filter(|_| level.is_completed_by(ending.outcome))
            }
            false => parts,
        };
        let due = told.saturating_sub(EXTRA_AT).div_duration_f32(EACH_STAR);
        let stars = self.play.stars(here, level).map(|stars| {
            let star = |number: usize| {
                // Each star comes in large, and settles.
                let age = due - (number + 1) as f32;
                let is_lit = number < stars.earned && age >= 0.0;
                let size = if is_lit && age < 0.5 { 42.0 } else { 34.0 };
                container(look.star(is_lit, size)).center(42).into()
            };
            row((0..3).map(star))
        });
        let standing = if card.is_told() { self.standing(card, shared) } else { String::new() };
        let is_best = credit == Credit::Full && card.best.is_some_and(|best| ending.score > best);
        let ways = self.ways_on(ending, shared).into_iter().enumerate();
        let ways = ways.map(|(number, (label, message))| {
            let button = look.button(label, message).wide();
            if number == 0 { button.primary().tip("Enter") } else { button }.into()
        });
        let review = look.link("Review", Message::Consult(Question::Review));
        let links = row![
            Question::Review.suits(&self.play).then_some(review),
            look.link("Share", Action::Share.into()),
            self.copy_result(shared).map(|copy| look.link("Copy result", copy)),
        ];
        let close = look.tool(Icon::Cross, "Put the card away", Message::CloseCard);
        let lines = |words: String, ink, height: f32| look.inked(words, 12.5, ink).height(height);
        let size = (200.0 / score.len() as f32).min(36.0);
        let content = column![
            row![look.name(headline, 18.0).bold().inked(ink), close].align_y(Center),
            row![look.strong(score, size), space::horizontal(), stars].align_y(Center).height(48),
            lines(parts.unwrap_or_default(), look.palette.dim, 18.0),
            lines(standing, if is_best { look.palette.good } else { look.palette.text }, 40.0),
            row(ways).spacing(6),
            container(links).center_x(Fill).padding(iced::padding::top(4)),
        ];
        let panel = container(content).style(look.outlined(ink));
        Some(match place {
            CardPlace::Board => {
                container(opaque(panel.width(340).padding([12, 18]))).center(Fill).into()
            }
            CardPlace::Side => panel.padding([6, 10]).into(),
        })
    }
}
