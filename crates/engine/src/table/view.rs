//! All that the screen says about a table, beside its board.

use repop_core::board::{Colour, Piece};
use repop_core::daily::Daily;
use repop_core::game::Outcome;
use repop_core::level::{Game, Rules};
use repop_core::play::winner;
use repop_core::text::{gain, grouped, out_of};
use repop_core::words;
use repop_picture::Art;
use repop_solve::coach::Tone;
use serde::Serialize;

use super::briefing::{Briefing, Figure};
use super::{Action, Role, Table};
use crate::drawing::Gallery;
use crate::journal::Journal;
use crate::made::{self, Made};
use crate::menu::{self, Link, byline, dotted, paragraphs};
use crate::route::Route;

/// As many bubbles of a queue as fit on one line of a phone.
const QUEUE_SHOWN: usize = 12;

#[derive(Serialize)]
pub struct View {
    role: &'static str,
    game: Game,
    title: String,
    subtitle: String,
    /// The first player's.
    points: i64,
    score: String,
    outcome: Outcome,
    /// The moves before the cursor, and those in its whole line.
    moves: usize,
    length: usize,
    /// The same as the player counts them, with no swaps.
    place: String,
    lines: usize,
    /// How many are earned, if this line can earn any.
    stars: Option<usize>,
    prospects: String,
    counters: Vec<Counter>,
    /// The tiles of each colour, or the bubbles after the two that are held.
    supply: Vec<Figure>,
    briefing: Briefing,
    message: Option<Message>,
    ending: Option<Ending>,
    /// On a daily board that the player has finished, the text for Copy result.
    result: Option<String>,
    /// The player's own game of this level.
    own: Route,
    /// The controls that apply, by their ids in the page.
    controls: Vec<&'static str>,
}

#[derive(Serialize)]
struct Counter {
    caption: String,
    /// The sprite that stands for the caption.
    art: Option<usize>,
    count: u32,
    unit: &'static str,
    urgent: bool,
    met: bool,
}

#[derive(Clone, Serialize)]
pub struct Message {
    tone: Tone,
    /// Only the coach's messages have one.
    headline: String,
    pub text: String,
    buttons: Vec<Button>,
}

#[derive(Clone, Serialize)]
pub struct Button {
    pub label: String,
    pub action: Action,
}

#[derive(Serialize)]
struct Ending {
    title: String,
    detail: String,
    /// Whether the game ended as it should.
    completed: bool,
    next: Option<Link>,
}

impl Message {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, headline: String::new(), text: text.into(), buttons: Vec::new() }
    }

    pub fn headed(self, headline: String) -> Self {
        Self { headline, ..self }
    }

    pub fn offering(mut self, label: &str, action: Action) -> Self {
        self.buttons.push(Button { label: label.to_owned(), action });
        self
    }
}

impl Table {
    pub(super) fn view(&self, gallery: &mut Gallery) -> View {
        let (level, state, history) = (self.level(), self.play.state(), self.play.history());
        let index = self.place.route.index.unwrap_or(0);
        let place = (self.place.among > 1).then(|| out_of(index + 1, self.place.among));
        let study = self.play.heading().filter(|heading| !heading.is_empty());
        let (title, kind) = match (self.place.route.made, Daily::of(level)) {
            _ if let Some(study) = study => {
                (menu::or_else(study.title_on(level), "Untitled"), level.game().title())
            }
            (_, Some(Daily { series, date })) => {
                (format!("Daily, {}", crate::dates::day(date, '\u{a0}')), series.title())
            }
            (Some(Made::Classic(_)), _) => ("Classic".to_owned(), level.game().title()),
            _ => (menu::title(level, index), level.game().title()),
        };
        let about = match study {
            Some(study) => [words::study_byline(study, level), kind.to_owned()],
            None => [kind.to_owned(), byline(level.author())],
        };
        let stars = self.play.stars(self.cursor(), level).filter(|_| self.is_own());
        View {
            role: match self.role {
                Role::Own(_) => "play",
                Role::Replay(_) => "replay",
                Role::Study => "study",
            },
            game: level.game(),
            title,
            subtitle: dotted(place.into_iter().chain(about)),
            points: state.score(),
            score: words::standing(level, state.scores(), history.depth(self.cursor())),
            outcome: state.outcome(),
            moves: history.depth(self.cursor()),
            length: history.depth(self.play.tip()),
            place: self.play.place(),
            lines: history.leaves().len(),
            stars: stars.map(|stars| stars.earned),
            prospects: self.prospects(),
            counters: self.counters(gallery),
            supply: self.supply(gallery),
            briefing: self.briefing(gallery),
            message: self.message.clone().or_else(|| self.coaching()).or_else(|| self.note()),
            ending: self.ending(),
            result: self.daily_result(),
            own: self.place.route.at(index),
            controls: self.controls(),
        }
    }

    fn counters(&self, gallery: &mut Gallery) -> Vec<Counter> {
        let state = self.play.state();
        let counter = |words::Counter { caption, piece, count, unit, urgent, met }| {
            let art =
                piece.map(|it| gallery.number(Art::Piece(state.board().layout().lattice, it)));
            Counter { caption, art, count, unit, urgent, met }
        };
        words::counters(state).into_iter().map(counter).collect()
    }

    fn controls(&self) -> Vec<&'static str> {
        let swaps = matches!(self.level().rules(), Rules::Bubble(rules) if rules.swap);
        let journal = if let Role::Own(journal) = &self.role { Some(journal) } else { None };
        let own = [
            ("swap", swaps),
            ("hint", self.place.hints),
            ("review", self.can_review()),
            ("show-best", self.record.best().is_some()),
            ("show-solution", self.level().solution().is_some()),
            ("result", self.daily_result().is_some()),
            ("new-game", journal.is_some_and(|journal| !journal.is_empty())),
            ("earlier-game", journal.is_some_and(Journal::has_earlier)),
        ];
        own.into_iter()
            .filter_map(|(id, applies)| (applies && self.is_own()).then_some(id))
            .collect()
    }

    fn prospects(&self) -> String {
        let level = self.level();
        let par = level.par().map(|par| format!("par {par}"));
        if !self.is_own() {
            let moves = self.play.history().depth(self.cursor());
            return dotted(self.beside.iter().map(|it| it.standing(level, moves)).chain(par));
        }
        if self.is_helped() {
            return dotted(par.into_iter().chain(["with help, so no stars".to_owned()]));
        }
        let next = self.play.stars(self.cursor(), level).and_then(|stars| stars.next);
        let next = next.map(|next| format!("next star at {}", grouped(next)));
        let best = self.record.best().map(|best| match self.improved {
            true => "a new best".to_owned(),
            false => format!("best {}", words::score(level, best.end.score())),
        });
        dotted(par.or(next).into_iter().chain(best))
    }

    fn supply(&self, gallery: &mut Gallery) -> Vec<Figure> {
        let (state, board) = (self.play.state(), self.play.state().board());
        let mut figure = |colour, text| {
            let art = gallery.number(Art::Piece(board.layout().lattice, Piece::Coloured(colour)));
            Figure { art, text }
        };
        if state.rules().game() == Game::Bubble {
            let held = 2;
            let left = state.hand().and(state.moves_left()).unwrap_or(0).saturating_sub(held);
            let coming = state.upcoming().take(QUEUE_SHOWN.min(left as usize));
            return coming.map(|colour| figure(colour, String::new())).collect();
        }
        if state.rules().refills() || state.quotas_left().is_some() {
            return Vec::new();
        }
        let (counts, drawn) = (board.colour_counts(), self.level().rows().concat());
        let colours = Colour::among(drawn.as_bytes()).into_iter();
        colours.map(|colour| figure(colour, grouped(counts[colour.index()] as i64))).collect()
    }

    /// A study's note on this position, and the other moves that it has from here.
    fn note(&self) -> Option<Message> {
        let Role::Study = self.role else { return None };
        let (play, history) = (&self.play, self.play.history());
        let text = play.note(self.cursor()).map(|note| paragraphs(&note.text));
        let others =
            history.children(self.cursor()).iter().filter(|&&it| Some(it) != history.next());
        let button = |&node| Button {
            label: play.line_title(history.tip(node)),
            action: Action::GoTo(node),
        };
        let buttons = Vec::from_iter(others.map(button));
        let text = text.or((!buttons.is_empty()).then(|| "The lines part here.".to_owned()))?;
        Some(Message { buttons, ..Message::new(Tone::Plain, text) })
    }

    fn ending(&self) -> Option<Ending> {
        let state = Some(self.play.state()).filter(|state| !state.has_moves())?;
        let title = match (state.scores(), winner(state.scores())) {
            ([_], _) => words::headline(state.outcome(), self.level()).to_owned(),
            (_, None) => "A draw".to_owned(),
            (_, Some(seat)) => {
                let played = self.played(self.cursor(), "");
                format!(
                    "{} wins",
                    words::or(&played.players()[seat], &format!("Player {}", seat + 1))
                )
            }
        };
        let extra = match self.play.ending(self.cursor()).map(|ending| ending.extra) {
            None => "It is over before the first move".to_owned(),
            Some(0) => String::new(),
            Some(_) if words::leads_with_moves(self.level(), state.scores().len()) => String::new(),
            Some(extra) => format!("{} {}", words::extra(extra), gain(extra)),
        };
        let detail = dotted([extra, self.prospects()]);
        let completed = self.level().is_completed_by(state.outcome());
        Some(Ending { title, detail, completed, next: self.next() })
    }

    fn next(&self) -> Option<Link> {
        let route = &self.place.route;
        let (label, route) = match (route.made, route.index) {
            (Some(Made::Classic(_)), _) => ("Another board", Route::to(Made::new_classic())),
            (None, Some(index)) if index + 1 < self.place.among => {
                ("Next level", route.at(index + 1))
            }
            _ => return None,
        };
        Some(Link { label: label.to_owned(), route })
    }

    fn daily_result(&self) -> Option<String> {
        let Some(Made::Daily(daily)) = self.place.route.made else { return None };
        // Until the solver has set the stars, the result would claim none.
        self.level().stars()?;
        let (best, streak) = (self.record.highest()?, made::streak(daily.series, self.place.today));
        let (stars, moves) = (best.stars(self.level()), best.played.count());
        Some(daily.result(
            stars,
            best.end.score(),
            moves,
            best.end.outcome(),
            best.credit(),
            streak,
        ))
    }
}
