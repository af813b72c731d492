//! A random board: for a new game, or into the editor.

use iced::Center;
use iced::widget::{Column, column, row};

use crate::app::look::Look;
use crate::app::update::Update;
use crate::app::work::{Job, Ticket};
use crate::board::{Cell, EMPTY, Lattice, WALL, is_piece};
use crate::design::generate::{self, BLANK, COLOURS, generate};
use crate::design::{Selection, Sheet, number};
use crate::level::{Game, Level, MAX_SIDE, Rules};
use crate::play::{Seating, Setup};

/// Which cells get new colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Target {
    Board,
    Shape,
    Selection,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Number {
    Width,
    Height,
    Colours,
    Seed,
}

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Game(Game),
    Target(Target),
    Type(Number, String),
    Clearable(bool),
    Submit,
    Done(Ticket, Result<Level, String>),
}

pub(in crate::app) enum Action {
    Play(Setup),
    Adopt(Level),
}

pub(in crate::app) struct Generate {
    game: Game,
    /// The editor's level and selection, if this is for the editor.
    draft: Option<(Level, Option<Selection>)>,
    target: Target,
    /// What is typed for each [`Number`].
    numbers: [String; 4],
    clearable: bool,
    job: Job,
    fault: Option<String>,
}

impl Generate {
    fn new(game: Game, (width, height): (usize, usize)) -> Self {
        let numbers = [width, height, generate::USUAL_COLOURS, fastrand::usize(..100_000)]
            .map(|n| n.to_string());
        Self {
            game,
            draft: None,
            target: Target::Board,
            numbers,
            clearable: true,
            job: Job::default(),
            fault: None,
        }
    }

    pub fn random_game() -> Self {
        Self::new(Game::SameGame, generate::usual_size(Game::SameGame))
    }

    pub fn in_editor(level: &Level, selection: Option<Selection>) -> Self {
        let layout = Sheet::of(level).layout;
        let height =
            if layout.lattice == Lattice::Bubble { layout.rows.div_ceil(2) } else { layout.rows };
        let drawn = level.rows().concat().bytes().any(|symbol| symbol != EMPTY);
        let target = if selection.is_some() {
            Target::Selection
        } else if drawn {
            Target::Shape
        } else {
            Target::Board
        };
        Self {
            draft: Some((level.clone(), selection)),
            target,
            ..Self::new(level.game(), (layout.cols, height))
        }
    }

    pub fn title(&self) -> &'static str {
        if self.draft.is_some() { "Generate" } else { "Random game" }
    }

    fn read(&self, which: Number) -> Result<i64, String> {
        let (least, most) = match which {
            Number::Width => self.game.widths().into_inner(),
            Number::Height => (1, MAX_SIDE),
            Number::Colours => COLOURS.into_inner(),
            Number::Seed => (0, u32::MAX as usize),
        };
        number(&self.numbers[which as usize], least as i64..=most as i64)
            .map_err(|refusal| format!("{which:?}: {refusal}"))
    }

    fn request(&self) -> Result<generate::Request, String> {
        let [width, height, colours, seed] =
            [Number::Width, Number::Height, Number::Colours, Number::Seed].map(|n| self.read(n));
        let plain = generate::Request::rectangle(
            self.game,
            width? as usize,
            height? as usize,
            colours? as usize,
            seed? as u64,
        );
        let mut request = generate::Request {
            clearable: self.clearable,
            ..plain.map_err(|error| error.to_string())?
        };
        let Some((level, selection)) = &self.draft else { return Ok(request) };
        let mut rules = level.rules().clone();
        let mut sheet = Sheet::of(level);
        let has_pieces = sheet.cells().any(|(_, symbol)| is_piece(symbol));
        let is_blank = |&(cell, symbol): &(Cell, u8)| match selection
            .filter(|_| self.target == Target::Selection)
        {
            Some(selection) => selection.contains(cell) && symbol != WALL,
            None if has_pieces => crate::board::Colour::from_byte(symbol).is_some(),
            None => symbol != WALL,
        };
        if self.target != Target::Board {
            let blanks: Vec<_> = sheet.cells().filter(is_blank).collect();
            blanks.into_iter().for_each(|(cell, _)| sheet.set(cell, BLANK as u8));
            request.shape = sheet.rows();
        } else if let (Rules::Bubble(own), Rules::Bubble(needed)) = (&mut rules, &request.rules) {
            own.rows =
                if own.rows as usize > request.shape.len() + 2 { own.rows } else { needed.rows };
        }
        Ok(generate::Request { rules, ..request })
    }

    fn start(&mut self) -> Update<Message, Action> {
        let Ok(request) = self.request().map_err(|fault| self.fault = Some(fault)) else {
            return Update::none();
        };
        let task = self.job.start(move |stop, send| {
            send(generate(&request, stop).map_err(|error| error.to_string()))
        });
        task.map(|(ticket, level)| Message::Done(ticket, level)).into()
    }

    pub fn update(&mut self, message: Message) -> Update<Message, Action> {
        if matches!(message, Message::Done(ticket, _) if !self.job.wants(ticket)) {
            return Update::none();
        }
        self.job.stop();
        self.fault = None;
        match message {
            Message::Game(game) => {
                *self = Self {
                    clearable: self.clearable,
                    ..Self::new(game, generate::usual_size(game))
                }
            }
            Message::Target(target) => self.target = target,
            Message::Type(which, text) => self.numbers[which as usize] = text,
            Message::Clearable(on) => self.clearable = on,
            Message::Submit => return self.start(),
            Message::Done(_, Err(fault)) => self.fault = Some(fault),
            Message::Done(_, Ok(level)) if self.draft.is_some() => {
                return Update::action(Action::Adopt(level));
            }
            Message::Done(_, Ok(level)) => {
                return Update::action(Action::Play(Setup { level, seating: Seating::Solo }));
            }
        }
        Update::none()
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let field = |which: Number| {
            let typed = move |text| Message::Type(which, text);
            look.field("", &self.numbers[which as usize], typed)
                .id(format!("{which:?} to generate"))
                .on_submit(Message::Submit)
        };
        let kind = match &self.draft {
            None => look.labelled(
                "Game",
                look.choice(Game::ALL.map(|game| (game, game.title())), self.game, Message::Game),
            ),
            Some((_, selection)) => {
                let targets = [
                    (Target::Board, "New board"),
                    (Target::Shape, "My shape"),
                    (Target::Selection, "Selection"),
                ];
                let targets = targets.into_iter().take(if selection.is_some() { 3 } else { 2 });
                look.labelled("Fill", look.choice(targets, self.target, Message::Target))
            }
        };
        let size = row![field(Number::Width), look.dim("×"), field(Number::Height)]
            .spacing(6)
            .align_y(Center);
        let label = if self.job.is_running() {
            "Working…"
        } else if self.draft.is_some() {
            "Generate"
        } else {
            "Play"
        };
        column![
            kind,
            match self.target {
                Target::Board => iced::Element::from(look.labelled("Size", size)),
                Target::Shape => look.dim("Gives new colours to what you drew. If you drew only walls, it fills the rest.").into(),
                Target::Selection => look.dim("Fills the selection, apart from its walls.").into(),
            },
            look.labelled("Colours", field(Number::Colours)),
            look.labelled("Seed", field(Number::Seed)),
            look.labelled("Clearable", look.choice([(true, "Guaranteed"), (false, "Left to chance")], self.clearable, Message::Clearable)),
            self.fault.as_ref().map(|fault| look.problem(fault)),
            look.button(label, Message::Submit).primary().wide().when(!self.job.is_running()),
        ]
    }
}
