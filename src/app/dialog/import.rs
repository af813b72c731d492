//! Asks how to read a table or a picture that could be read in more than one way.

use iced::widget::{Column, Row, column, container, row, space};
use iced::{Center, Element, Fill};
use repop_core::Item;
use repop_core::board::{Colour, Piece};
use repop_core::game::State;
use repop_core::level::{Game, Level, MAX_SIDE, RuleSet, Rules};
use repop_core::text::{counted, grouped, out_of};
use repop_formats::Reading;
use repop_formats::table::{Import, Kind, Meaning};
use repop_picture::{Art, Rgb};

use super::Action;
use crate::app::look::{Look, colour};
use crate::app::opening::{Pending, Target};
use crate::app::words;

const PICTURE: f32 = 300.0;
/// Fixed, so that no control moves as the kinds of cell change. It fits the smallest window.
const HEIGHT: f32 = 410.0;
const LEAST_SIDE: u32 = 2;

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Game(Game),
    Rules(RuleSet),
    ZeroIsEmpty(bool),
    Flip(bool),
    LongerSide(u32),
    Meaning(usize, Meaning),
    Show(usize),
    Cancel,
    Submit,
    Solve,
}

pub(in crate::app) struct ImportForm {
    pending: Pending,
    /// For SameGame.
    rules: RuleSet,
    /// What the choices make at present.
    result: Reading,
    /// The level on show, of several.
    shown: usize,
}

impl ImportForm {
    pub fn new(pending: Pending) -> Self {
        // A screenshot with the usual board of a game is most likely from that game.
        let import = &pending.import;
        let is_likely = |set: &RuleSet| {
            let (width, height, _) = set.usual_board();
            import.is_screenshot && import.size() == (width, height) && set.rules().moves == 0
        };
        let rules = RuleSet::ALL.iter().copied().find(is_likely).unwrap_or(RuleSet::Standard);
        Self { result: read(import, rules), pending, rules, shown: 0 }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        let import = &mut self.pending.import;
        match message {
            Message::Game(game) => import.set_game(game),
            Message::Rules(set) => self.rules = set,
            Message::ZeroIsEmpty(on) => import.set_empty(on.then(|| "0".to_owned())),
            Message::Flip(on) => import.is_flipped = on,
            Message::LongerSide(cells) => import.set_longer_side((LEAST_SIDE + cells) as usize),
            Message::Meaning(kind, meaning) => import.set_meaning(kind, meaning),
            Message::Show(level) => {
                self.shown = level;
                return None;
            }
            Message::Cancel => return Some(Action::Close),
            Message::Submit => {
                return Some(Action::Open(self.pending.settled(self.result.clone().ok()?)));
            }
            Message::Solve => {
                let level = self.result.as_ref().ok()?.levels()[self.shown].clone();
                return Some(Action::Open(Target::BestLine(level)));
            }
        }
        self.result = read(import, self.rules);
        None
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let import = &self.pending.import;
        let games = Game::ALL.map(|game| (game, game.title()));
        let zero = import.has_zeros().then(|| {
            let ways = [(true, "Empty, and 1 is red"), (false, "Red, and 1 is green")];
            look.labelled("0 is", look.choice(ways, import.empty().is_some(), Message::ZeroIsEmpty))
        });
        let size = import.pixels().map(|_| {
            let (width, height) = import.size();
            let at = (width.max(height) as u32).saturating_sub(LEAST_SIDE);
            let slider = look.slider(MAX_SIDE as u32 - LEAST_SIDE, at, Message::LongerSide);
            let cells = look.text(format!("{width} × {height}")).width(72).align_x(iced::Right);
            look.labelled("Size", row![slider, cells].align_y(Center))
        });
        let kinds = import.kinds().iter().enumerate();
        let kinds = kinds.map(|(index, kind)| self.kind(look, index, kind).into());
        let ends = [(false, "The top"), (true, "The bottom")];
        let choices = column![
            look.labelled("Game", look.choice(games, import.game(), Message::Game)),
            (import.game() == Game::SameGame).then(|| look
                .labelled("Rules", look.rule_sets(Some(self.rules), Message::Rules))
                .align_y(iced::Top)),
            zero,
            size.is_none().then(|| look
                .labelled("First row is", look.choice(ends, import.is_flipped, Message::Flip))),
            size,
            look.caption("What each kind of cell stands for"),
            look.scrolling(column(kinds).spacing(4)).height(Fill),
        ];
        let submit = match &self.result {
            Ok(Item::Pack(pack)) => format!("Import {}", counted(pack.levels().len(), "level")),
            _ => "Import level".to_owned(),
        };
        let submit = look.button(submit, Message::Submit).primary().when(self.result.is_ok());
        let solve = look.button("Find the best line", Message::Solve).when(self.result.is_ok());
        let input = &self.pending.input;
        let warnings = Some(import.warnings()).filter(|all| !all.is_empty()).map(words::warnings);
        let warnings = look.inked(
            warnings.map(words::sentence).unwrap_or_default(),
            12.5,
            look.palette.warning,
        );
        column![
            look.detail(format!("From {input}. It can be read in more than one way.")),
            row![self.preview(look).width(PICTURE), choices.spacing(10)].spacing(18).height(HEIGHT),
            row![
                warnings.width(Fill),
                look.button("Cancel", Message::Cancel),
                solve,
                submit.tip("Enter")
            ]
            .spacing(8)
            .align_y(Center),
        ]
    }

    fn preview<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let framed = |content: Element<'a, Message>| {
            let surface = look.surface(look.palette.background, 10.0);
            container(content).padding(10).center(PICTURE).style(surface)
        };
        let levels = match &self.result {
            Ok(item) => item.levels(),
            Err(fault) => {
                return column![framed(look.problem(format!("Read this way, {fault}.")).into())];
            }
        };
        let (shown, last) = (self.shown, levels.len() - 1);
        let pager = (last > 0).then(|| {
            let step =
                |label, to: usize| look.button(label, Message::Show(to)).small().when(to != shown);
            row![
                step("Previous", shown.saturating_sub(1)),
                look.dim(format!("Level {}", out_of(shown + 1, levels.len()))).width(Fill).center(),
                step("Next", last.min(shown + 1)),
            ]
            .align_y(Center)
        });
        let picture = framed(look.thumbnail(&levels[shown], Fill, PICTURE - 20.0).into());
        column![picture, pager, look.dim(summary(&levels[shown]))].spacing(6)
    }

    /// A kind of cell, beside all that it could stand for.
    fn kind<'a>(&'a self, look: &'a Look, index: usize, kind: &Kind) -> Row<'a, Message> {
        let game = self.pending.import.game();
        let lattice = Rules::from(game).lattice();
        let option = |meaning: Meaning| {
            let art = match meaning {
                Meaning::Empty => Art::Socket(lattice),
                Meaning::Wall => Art::Wall(lattice),
                Meaning::Piece(piece) => Art::Piece(lattice, piece),
            };
            let button = look.clickable(look.art(art, 20.0), Message::Meaning(index, meaning));
            button.padding(2).lit(kind.meaning == Some(meaning)).tip(meaning.to_string()).into()
        };
        // Ice takes the colour that is chosen, so it needs only one button.
        let piece = kind
            .meaning
            .and_then(|it| if let Meaning::Piece(piece) = it { Some(piece) } else { None });
        let ice = Meaning::Piece(Piece::Ice(piece.and_then(Piece::colour).unwrap_or(Colour::Red)));
        let meanings = Meaning::all(game).into_iter().chain([ice]);
        let swatch = |paint| {
            let edge = iced::border::rounded(5).width(1).color(colour(look.palette.line));
            move |_: &_| container::background(colour(Rgb(paint))).border(edge)
        };
        let name: Element<_> = match kind.paint {
            Some(paint) => container(space()).width(40).height(20).style(swatch(paint)).into(),
            None => look.name(kind.name(), 13.0).into(),
        };
        let count = look.dim(format!("×{}", grouped(kind.count as i64)));
        row![container(name).width(Fill), count, row(meanings.map(option))]
            .spacing(6)
            .padding(iced::padding::right(10))
            .align_y(Center)
    }
}

/// What `import` makes, under `rules` if it is for SameGame.
fn read(import: &Import, rules: RuleSet) -> Reading {
    let item = import.item()?;
    if import.game() == Game::SameGame { Ok(rules.apply(&item)?) } else { Ok(item) }
}

/// The level's size, and a warning if pieces will move when the game starts.
fn summary(level: &Level) -> String {
    let settles = !State::new(level).board().rows().starts_with(level.rows());
    let (rows, loose) = match level.rules() {
        Rules::SameGame(_) => ("", " Some tiles will fall or slide at the start."),
        Rules::Bubble(rules) => (
            if rules.equal_rows { ", in rows of one length" } else { ", in long and short rows" },
            " Some bubbles hang from nothing, and will drop.",
        ),
        _ => unreachable!(),
    };
    let loose = if settles { loose } else { "" };
    format!("{} × {} cells{rows}.{loose}", level.width(), level.rows().len())
}
