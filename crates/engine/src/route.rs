//! Which screen an entry of the browser's history stands for.

use jiff::civil::Date;
use repop_core::daily::Daily;
use repop_core::level::{Level, Pack};
use repop_core::share::{self, Found, Played};
use repop_core::study::Study;
use repop_core::{Item, ReadError};
use serde::{Deserialize, Serialize};

use crate::made::Made;
use crate::menu::Menu;
use crate::table::{Place, Table};

/// An entry of the browser's history. With nothing set, it is the page's own file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// Which of several codes in the text was chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<usize>,
    /// A text with share codes. The script adds it to the routes that lead on from it.
    #[serde(skip_serializing)]
    pub code: Option<String>,
    /// The level that was chosen, to play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made: Option<Made>,
    /// The menu of daily boards, for this many days.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<usize>,
    /// An entry of a contest to watch, and any other that it is set beside.
    #[serde(default, skip_serializing)]
    pub watch: Vec<Entry>,
}

/// A game of a contest, under the name that it counts for.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Entry {
    player: String,
    /// A replay's file or its code.
    game: String,
}

impl Entry {
    fn played(&self) -> Result<Played, ReadError> {
        match Item::parse(&self.game).unwrap_or_else(|| share::decode(&self.game))? {
            Item::Replay(replay) => Ok(Played::of(&replay).by(&self.player)),
            _ => Err(ReadError::new("it is not a game")),
        }
    }
}

impl Route {
    pub fn to(made: Made) -> Self {
        Self { made: Some(made), ..Self::default() }
    }

    pub fn at(&self, index: usize) -> Self {
        Self { index: Some(index), pick: self.pick, ..Self::default() }
    }
}

/// An [`Item`], with a replay as its moves alone. Hashing would be most of the time of opening one.
#[derive(Clone)]
pub enum Subject {
    Level(Level),
    Pack(Pack),
    Game(Box<Played>),
    Study(Study),
}

impl Subject {
    /// A replay's hashes are not checked. The page shows only what its moves give.
    fn of(item: Item) -> Self {
        match item {
            Item::Level(level) => Self::Level(level),
            Item::Pack(pack) => Self::Pack(pack),
            Item::Replay(replay) => Self::Game(Played::of(&replay).into()),
            Item::Study(study) => Self::Study(study),
            _ => unreachable!(),
        }
    }

    /// A replay that came with its hashes must hold.
    fn in_code(code: Found) -> Result<Self, ReadError> {
        if let Some(played) = code.played() {
            return Ok(Self::Game(played.clone().into()));
        }
        let item = code.item()?;
        if let Item::Replay(replay) = &item {
            replay.verify().map_err(ReadError::new)?;
        }
        Ok(Self::of(item))
    }

    pub fn levels(&self) -> &[Level] {
        match self {
            Self::Level(level) => std::slice::from_ref(level),
            Self::Pack(pack) => pack.levels(),
            Self::Game(played) => std::slice::from_ref(played.level()),
            Self::Study(study) => std::slice::from_ref(study.level()),
        }
    }
}

pub enum Screen {
    Menu(Box<Menu>),
    /// With the levels that it was chosen from.
    Table(Box<Table>, Vec<Level>),
}

/// What the page's author chose.
#[derive(Deserialize)]
pub struct Options {
    hints: bool,
    /// Whether the file's menu starts with the daily boards.
    dailies: bool,
    /// Whether a pack of one level has a menu too.
    #[serde(default)]
    menu: bool,
}

/// The page's own file.
pub struct Page {
    own: Option<Subject>,
    options: Options,
}

impl Page {
    pub fn new(file: Option<&str>, options: Options) -> Result<Self, ReadError> {
        let read = |file| {
            Item::parse(file).ok_or_else(|| ReadError::new("it is not a file of Repop's"))?
        };
        Ok(Self { own: file.map(read).transpose()?.map(Subject::of), options })
    }

    pub fn open(&self, route: Route, today: Date) -> Result<Screen, ReadError> {
        let place = Place { hints: self.options.hints, today, route: route.clone(), among: 1 };
        if let Some(made) = route.made {
            let level = made.level();
            return Ok(Screen::Table(Table::own(&level, place).into(), vec![level]));
        }
        if let Some(days) = route.days {
            return Ok(Screen::Menu(Menu::of_days(days, today).into()));
        }
        if let [entry, others @ ..] = &route.watch[..] {
            let (played, other) = (entry.played()?, others.first().map(Entry::played).transpose()?);
            let levels = vec![played.level().clone()];
            return Ok(Screen::Table(Table::watching(played, other, place)?.into(), levels));
        }
        let Some(text) = &route.code else {
            let Some(own) = self.own.clone() else { return Ok(Screen::Menu(Box::default())) };
            return screen(own, place, Some(&self.options));
        };
        let (mut subjects, mut refusals) = (Vec::new(), Vec::new());
        for code in share::find(text)? {
            match Subject::in_code(code) {
                Ok(subject) => subjects.push(subject),
                Err(refusal) => refusals.push(refusal),
            }
        }
        match route.pick.or((subjects.len() == 1).then_some(0)) {
            Some(pick) if pick < subjects.len() => screen(subjects.swap_remove(pick), place, None),
            _ if !subjects.is_empty() => {
                Ok(Screen::Menu(Menu::of_codes(&subjects, &refusals).into()))
            }
            _ => Err(refusals
                .pop()
                .unwrap_or_else(|| ReadError::new("there is no share code in it"))),
        }
    }
}

/// `options` are given for the page's own file.
fn screen(
    subject: Subject,
    mut place: Place,
    options: Option<&Options>,
) -> Result<Screen, ReadError> {
    let levels = subject.levels().to_vec();
    // The file may have been made again since the route was stored, with fewer levels.
    place.route.index = place.route.index.filter(|&index| index < levels.len());
    place.among = levels.len();
    let table = match (subject, place.route.index) {
        (Subject::Pack(pack), None) if levels.len() > 1 || options.is_some_and(|it| it.menu) => {
            let today = options.filter(|options| options.dailies).map(|_| place.today);
            return Ok(Screen::Menu(Menu::of_pack(&pack, &place.route, today).into()));
        }
        (Subject::Game(played), None) => Table::watching(*played, None, place)?,
        (Subject::Study(study), None) => Table::reading(study, place),
        // A day's board that came in a friend's code is still that day's board.
        _ if let [level] = &levels[..]
            && let Some(made) = Daily::of(level).map(Made::Daily) =>
        {
            place.route.made = Some(made);
            Table::own(&made.level(), place)
        }
        (_, index) => Table::own(&levels[index.unwrap_or(0)], place),
    };
    Ok(Screen::Table(table.into(), levels))
}
