//! A random board: for a new game, or into the editor.

mod candidates;

use std::collections::BTreeSet;

use iced::keyboard::key::Named;
use iced::widget::{Column, column, container, row};
use iced::{Center, Element};
use repop_core::board::Cell;
use repop_core::level::{Game, Level, MAX_SIDE, RuleSet};
use repop_core::play::{Seating, Strength};
use repop_data::design::{Fill, Sheet, number};
use repop_data::random::NewBoard;
use repop_solve::analyse::Difficulty;
use repop_solve::generate::{COLOURS, Demand, Recipe, generate, usual_size};

use super::Action;
use crate::app::keys::{Key, Press};
use crate::app::look::Look;
use crate::app::opening::Target;
use crate::app::settings::{Choices, Setting};
use crate::app::update::Update;
use crate::app::work::{Job, Ticket};
use candidates::{CANDIDATES, Candidate};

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
    Rules(RuleSet),
    Seating(Seating),
    Fill(Fill),
    Type(Number, String),
    Demand(Demand),
    Submit,
    Stop,
    /// Take the candidate in this place.
    Take(usize),
    /// Make the candidates of the seeds that follow.
    More,
    Done(Ticket, Result<Candidate, String>),
}

/// The editor's level, and which of its cells are to be filled.
struct Draft {
    level: Level,
    selected: BTreeSet<Cell>,
    fill: Fill,
}

pub(in crate::app) struct Generate {
    /// The choices from last time, with any changes that the buttons have made since.
    choices: Choices,
    draft: Option<Draft>,
    /// What is typed for each [`Number`].
    numbers: [String; 4],
    job: Job,
    /// The boards for the editor to choose from, as far as they have been made.
    candidates: Vec<Result<Candidate, String>>,
    fault: Option<String>,
}

impl Generate {
    pub fn random_game(choices: Choices) -> Self {
        let Choices { size: (width, height), colours, .. } = choices;
        let numbers = [width, height, colours, fastrand::usize(..100_000)].map(|n| n.to_string());
        Self {
            choices,
            draft: None,
            numbers,
            job: Job::default(),
            candidates: Vec::new(),
            fault: None,
        }
    }

    pub fn in_editor(choices: Choices, level: &Level, selected: Vec<Cell>) -> Self {
        let selected = BTreeSet::from_iter(selected);
        let draft = Draft { level: level.clone(), fill: Fill::usual(level, &selected), selected };
        let mut form = Self { draft: Some(draft), ..Self::random_game(choices) };
        form.numbers[Number::Height as usize] = Fill::usual_rows(level).to_string();
        form
    }

    pub fn title(&self) -> &'static str {
        if self.draft.is_some() { "Generate" } else { "Random game" }
    }

    fn read(&self, which: Number) -> Result<usize, String> {
        let (name, range) = match (which, &self.draft) {
            (Number::Width, _) => ("Width", self.choices.game.widths()),
            (Number::Height, None) => ("Height", 1..=MAX_SIDE),
            (Number::Height, Some(draft)) => {
                ("Rows to fill", 1..=Sheet::of(&draft.level).layout.rows)
            }
            (Number::Colours, _) => ("Colours", COLOURS),
            (Number::Seed, _) => ("Seed", 0..=u32::MAX as usize),
        };
        let read =
            number(&self.numbers[which as usize], *range.start() as i64..=*range.end() as i64);
        read.map(|value| value as usize).map_err(|refusal| format!("{name}: {refusal}"))
    }

    /// The recipe that the form describes, and the choices to offer next time.
    fn recipe(&self) -> Result<(Recipe, Choices), String> {
        let mut choices = Choices { colours: self.read(Number::Colours)?, ..self.choices };
        let seed = self.read(Number::Seed)? as u64;
        let recipe = match &self.draft {
            Some(Draft { level, fill: Fill::Rows(_), .. }) => {
                Ok(Fill::Rows(self.read(Number::Height)?).recipe(level, seed))
            }
            Some(Draft { level, fill, .. }) => Ok(fill.recipe(level, seed)),
            None => {
                let (width, height) = (self.read(Number::Width)?, self.read(Number::Height)?);
                choices.size = (width, height);
                Recipe::rectangle(choices.game, width, height, choices.colours, seed)
            }
        };
        let recipe = recipe.and_then(|recipe| recipe.with_colours(choices.colours));
        let recipe = recipe.map_err(|error| error.to_string())?;
        let recipe = match choices.rules.filter(|_| self.draft.is_none()) {
            Some(set) => recipe.under(set),
            None => recipe,
        };
        Ok((Recipe { demand: choices.demand, ..recipe }, choices))
    }

    fn start(&mut self) -> Update<Message, Action> {
        let Ok((recipe, choices)) = self.recipe().map_err(|fault| self.fault = Some(fault)) else {
            return Update::none();
        };
        let count = if self.draft.is_some() { CANDIDATES } else { 1 };
        let task = self.job.start(move |stop, send| {
            for seed in (recipe.seed..).take(count) {
                let level = generate(&Recipe { seed, ..recipe.clone() }, stop);
                send(level.map(|level| Candidate { level, seed }).map_err(|it| it.to_string()));
            }
        });
        Update::action(Action::Set(Setting::Generate(choices)))
            .and(task.map(|(ticket, level)| Message::Done(ticket, level)))
    }

    fn learn(&mut self, made: Result<Candidate, String>) -> Update<Message, Action> {
        if let (Ok(Candidate { level, .. }), None) = (&made, &self.draft) {
            let target = Target::Made(NewBoard::Given(level.clone()), self.choices.seating);
            return Update::action(Action::Open(target));
        }
        self.candidates.push(made);
        if self.draft.is_none() || self.candidates.len() == CANDIDATES {
            self.job.stop();
            let faults = self.candidates.iter().map(|made| made.clone().err());
            self.fault = faults.collect::<Option<Vec<_>>>().and_then(|mut all| all.pop());
        }
        Update::none()
    }

    /// Enter generates, and then takes the first candidate. A digit takes that one.
    pub fn shortcut(&self, press: Press) -> Option<Message> {
        match press.key {
            Key::Named(Named::Enter) => Some(self.entered()),
            Key::Plain(digit) => Some(Message::Take(digit.to_digit(10)?.checked_sub(1)? as usize)),
            Key::Command(_) | Key::Named(_) => None,
        }
    }

    fn entered(&self) -> Message {
        self.candidates.iter().position(Result::is_ok).map_or(Message::Submit, Message::Take)
    }

    pub fn update(&mut self, message: Message) -> Update<Message, Action> {
        match message {
            Message::Done(ticket, made) if self.job.wants(ticket) => return self.learn(made),
            Message::Take(place) => {
                let taken = self.candidates.get(place).and_then(|made| made.as_ref().ok());
                return Update::actions(taken.map(|it| Action::Adopt(it.level.clone())));
            }
            Message::Done(..) => return Update::none(),
            Message::Stop => {}
            // The candidates were made for the form as it was.
            _ => self.candidates.clear(),
        }
        self.job.stop();
        self.fault = None;
        match message {
            Message::Game(game) => {
                let (width, height) = usual_size(game);
                self.choices =
                    Choices { game, rules: None, seating: Seating::Solo, ..self.choices };
                self.numbers[Number::Width as usize] = width.to_string();
                self.numbers[Number::Height as usize] = height.to_string();
            }
            Message::Rules(set) => {
                let (width, height, colours) = set.usual_board();
                self.choices.rules = Some(set);
                for (which, number) in
                    [(Number::Width, width), (Number::Height, height), (Number::Colours, colours)]
                {
                    self.numbers[which as usize] = number.to_string();
                }
            }
            Message::Seating(seating) => self.choices.seating = seating,
            Message::Fill(fill) => {
                if let Some(draft) = &mut self.draft {
                    draft.fill = fill;
                }
            }
            Message::Type(which, text) => self.numbers[which as usize] = text,
            Message::Demand(demand) => self.choices.demand = demand,
            Message::Submit => return self.start(),
            Message::More => {
                let next = self.read(Number::Seed).map_or(0, |seed| seed + CANDIDATES);
                self.numbers[Number::Seed as usize] = next.to_string();
                return self.start();
            }
            Message::Stop | Message::Take(_) | Message::Done(..) => {}
        }
        Update::none()
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let demand = self.choices.demand;
        let chances = [(true, "Guaranteed"), (false, "Left to chance")];
        let clearable = look.choice(chances, demand != Demand::Playable, |on| {
            Message::Demand(if on { Demand::Clearable } else { Demand::Playable })
        });
        let any = if demand == Demand::Playable { demand } else { Demand::Clearable };
        let rated = Difficulty::ALL.map(|it| (Demand::Difficulty(it), it.get().to_string()));
        let difficulties = [(any, "Any".to_owned())].into_iter().chain(rated);
        let button = match (self.job.is_running(), &self.draft) {
            (true, _) => look.button("Working… click to stop", Message::Stop),
            (false, Some(_)) if !self.candidates.is_empty() => {
                look.button("Four more", Message::More)
            }
            (false, Some(_)) => look.button("Generate", Message::Submit).primary(),
            (false, None) => look.button("Play", Message::Submit).primary(),
        };
        let details = column![
            look.labelled("Colours", self.field(look, Number::Colours)),
            look.labelled("Seed", self.field(look, Number::Seed)),
            look.labelled("Clearable", clearable),
            look.labelled("Difficulty", look.choice(difficulties, demand, Message::Demand)),
        ]
        .spacing(12);
        let form: Element<_> = match &self.draft {
            Some(draft) => {
                let form = self.fills(look, draft).push(details).spacing(12);
                row![form.width(420), candidates::view(&self.candidates, look)].spacing(24).into()
            }
            None => {
                let board = column![self.size(look), details].spacing(12);
                row![self.game(look), board].spacing(24).into()
            }
        };
        column![form, button.wide(), self.fault.as_ref().map(|fault| look.problem(fault))]
    }

    fn field<'a>(&'a self, look: &Look, which: Number) -> Element<'a, Message> {
        let field =
            look.field("", &self.numbers[which as usize], move |text| Message::Type(which, text));
        field.id(format!("{which:?} to generate")).on_submit(self.entered()).into()
    }

    fn size<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let size =
            row![self.field(look, Number::Width), look.dim("×"), self.field(look, Number::Height)];
        look.labelled("Size", size.spacing(6).align_y(Center)).into()
    }

    fn game<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let games = Game::ALL.map(|game| (game, game.title()));
        let rules = Some(self.choices.rules.unwrap_or(RuleSet::Standard));
        let seating = self.choices.seating;
        let against = |strength| Seating::Computer { strength, first: false };
        let computers = Strength::ALL.map(|strength| (against(strength), strength.to_string()));
        let people = [(Seating::Solo, "One"), (Seating::Pair, "Two")];
        let players = match self.choices.game {
            Game::SameGame => column![
                look.rule_sets(rules, Message::Rules),
                look.labelled("Players", look.choice(people, seating, Message::Seating)),
                look.labelled("Or computer", look.choice(computers, seating, Message::Seating)),
            ],
            Game::Bubble => column![look.labelled("Players", look.text("One"))],
            _ => unreachable!(),
        };
        column![
            look.labelled("Game", look.choice(games, self.choices.game, Message::Game)),
            // A fixed height keeps the choice of game under the pointer when the game changes.
            players.spacing(8).height(206),
        ]
        .spacing(12)
    }

    fn fills<'a>(&'a self, look: &'a Look, draft: &Draft) -> Column<'a, Message> {
        let fills =
            [(Fill::Rows(Fill::usual_rows(&draft.level)), "New board"), (Fill::Shape, "My shape")];
        let selected = (!draft.selected.is_empty())
            .then(|| (Fill::Selection(draft.selected.clone()), "Selection"));
        let detail: Element<_> = match (&draft.fill, draft.level.game()) {
            (Fill::Rows(_), Game::Bubble) => look.labelled("Rows to fill", self.field(look, Number::Height)).into(),
            (Fill::Rows(rows), _) => {
                let width = draft.level.width();
                look.dim(format!("Replaces the whole board. It stays {width} × {rows}, as in the panel.")).into()
            }
            (Fill::Shape, _) => look.dim("Draws new colours, and keeps your shape, walls and special pieces. If you drew no colours, it fills the rest.").into(),
            (Fill::Selection(_), _) => look.dim("Fills the selection, and keeps its walls and special pieces.").into(),
        };
        let choice =
            look.choice(fills.into_iter().chain(selected), draft.fill.clone(), Message::Fill);
        column![look.labelled("Fill", choice), container(detail).center_y(34)]
    }
}
