//! Screens of cards: a pack's levels, the daily boards, or the codes in a text.

use jiff::Timestamp;
use jiff::civil::Date;
use repop_core::ReadError;
use repop_core::daily::{Daily, Series};
use repop_core::level::{Level, Pack};
use repop_core::text::{counted, out_of, printable};
use repop_core::words;
use serde::Serialize;

use crate::dates;
use crate::journal::Journal;
use crate::made::{self, Made};
use crate::record::Record;
use crate::route::{Route, Subject};

/// The daily boards are listed this many days at a time.
const WEEK: usize = 7;
/// The most days in the list: about three years.
const MOST_DAYS: usize = 1_000;

#[derive(Default, Serialize)]
pub struct Menu {
    title: String,
    subtitle: String,
    note: String,
    progress: String,
    /// The unfinished game with the latest move.
    resume: Option<Link>,
    sections: Vec<Section>,
    /// The levels whose best games Share offers.
    #[serde(skip)]
    pub levels: Vec<Level>,
}

/// A button that opens another screen.
#[derive(Serialize)]
pub struct Link {
    pub label: String,
    pub route: Route,
}

#[derive(Serialize)]
struct Section {
    heading: String,
    cards: Vec<Card>,
    more: Option<Link>,
}

#[derive(Serialize)]
struct Card {
    route: Route,
    number: Option<usize>,
    title: String,
    detail: String,
    /// How many are earned, if the level has stars.
    stars: Option<usize>,
    cleared: bool,
    begun: bool,
    #[serde(skip)]
    moved: Option<Timestamp>,
    #[serde(skip)]
    level: Level,
}

/// A level's title as a heading.
pub fn title(level: &Level, index: usize) -> String {
    or_else(level.title(), &format!("Level {}", index + 1))
}

pub fn or_else(title: &str, blank: &str) -> String {
    printable(if title.trim().is_empty() { blank } else { title.trim() })
}

/// Someone's text of several lines.
pub fn paragraphs(text: &str) -> String {
    Vec::from_iter(text.trim().lines().map(printable)).join("\n")
}

/// The parts that say something, with dots between them.
pub fn dotted(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}

pub fn byline(author: &str) -> String {
    if author.trim().is_empty() { String::new() } else { format!("by {}", words::or(author, "")) }
}

impl Card {
    fn plain(level: &Level, title: String, detail: String, route: Route) -> Self {
        let (number, stars, moved, level) = (None, None, None, level.clone());
        Self { route, number, title, detail, stars, cleared: false, begun: false, moved, level }
    }

    /// A card with the player's progress on `level`.
    fn to_play(level: &Level, title: String, route: Route) -> Self {
        let (record, (_, play)) = (Record::of(level), Journal::open(level));
        let best =
            record.best().map(|best| format!("best {}", words::score(level, best.end.score())));
        let helped = record.highest().map(|_| "with help".to_owned());
        let par = level.par().map(|par| format!("par {par}"));
        let begun = play.history().previous().is_some() && play.state().has_moves();
        Self {
            stars: level.stars().map(|_| record.best().map_or(0, |best| best.stars(level))),
            cleared: record.clear().is_some(),
            begun,
            moved: play.time_of(play.history().newest()),
            ..Self::plain(level, title, best.or(helped).or(par).unwrap_or_default(), route)
        }
    }

    fn made(made: Made, title: String) -> Self {
        Self::to_play(&made.level(), title, Route::to(made))
    }
}

/// Today's boards, and Classic.
fn today(date: Date, more: Option<Link>) -> Section {
    let daily = |series: Series| {
        let mut card =
            Card::made(Made::Daily(Daily { series, date }), format!("Today's {}", series.title()));
        let days = made::streak(series, date);
        if days > 0 {
            card.detail = dotted([card.detail, format!("{} in a row", counted(days, "day"))]);
        }
        card
    };
    let classic = Made::last_classic().unwrap_or_else(Made::new_classic);
    let mut cards = Vec::from(Series::ALL.map(daily));
    cards.push(Card::made(classic, "Classic Bubble Shooter".to_owned()));
    Section { heading: "Today".to_owned(), cards, more }
}

fn more_days(label: &str, days: usize) -> Link {
    Link { label: label.to_owned(), route: Route { days: Some(days), ..Route::default() } }
}

impl Menu {
    /// With a `date`, that day's boards come first.
    pub fn of_pack(pack: &Pack, route: &Route, date: Option<Date>) -> Self {
        let card = |(index, level)| Card {
            number: Some(index + 1),
            ..Card::to_play(level, title(level, index), route.at(index))
        };
        let mut cards = Vec::from_iter(pack.levels().iter().enumerate().map(card));
        let cleared = cards.iter().filter(|card| card.cleared).count();
        let stars = Vec::from_iter(cards.iter().filter_map(|card| card.stars));
        let earned = format!("{} stars", out_of(stars.iter().sum(), 3 * stars.len()));
        let progress = [format!("{} cleared", out_of(cleared, cards.len()))];
        let progress = dotted(progress.into_iter().chain((!stars.is_empty()).then_some(earned)));

        let mut sections =
            Vec::from_iter(date.map(|date| today(date, Some(more_days("Past days", WEEK)))));
        let games = pack.levels().chunk_by(|a, b| a.game() == b.game());
        let games = Vec::from_iter(games.map(|run| (run[0].game().title(), run.len())));
        // Headings help where the games come one after the other, and not where they are mixed.
        let headings = match pack.chapters() {
            [] if games.len() == 2 => games,
            _ => pack.sections().map(|(title, places)| (title, places.len())).collect(),
        };
        for (heading, count) in headings {
            let (heading, cards) = (or_else(heading, ""), cards.drain(..count).collect());
            sections.push(Section { heading, cards, more: None });
        }
        Self {
            title: or_else(pack.title(), "Repop"),
            subtitle: dotted([counted(pack.levels().len(), "level"), byline(pack.author())]),
            note: paragraphs(pack.note()),
            progress,
            levels: pack.levels().to_vec(),
            ..Self::of_sections(sections)
        }
    }

    /// The boards of `date`, and of this many `days` before it, or at least of a week.
    pub fn of_days(days: usize, date: Date) -> Self {
        let days = days.clamp(WEEK, MOST_DAYS);
        let past = std::iter::successors(date.yesterday().ok(), |day| day.yesterday().ok());
        let boards =
            past.take(days).flat_map(|date| Series::ALL.map(|series| Daily { series, date }));
        let card = |daily: Daily| {
            Card::made(
                Made::Daily(daily),
                format!(
                    "{} {} · {}",
                    dates::weekday(daily.date),
                    dates::day(daily.date, ' '),
                    daily.series.title()
                ),
            )
        };
        let more = (days < MOST_DAYS).then(|| more_days("Earlier days", days + WEEK));
        let past =
            Section { heading: "Past days".to_owned(), cards: boards.map(card).collect(), more };
        Self {
            title: "Daily boards".to_owned(),
            subtitle: "The same boards for everyone".to_owned(),
            ..Self::of_sections(vec![today(date, None), past])
        }
    }

    /// What the codes of one text hold. `refusals` are of those that cannot be opened.
    pub fn of_codes(subjects: &[Subject], refusals: &[ReadError]) -> Self {
        let card = |(pick, subject): (usize, &Subject)| {
            let level = &subject.levels()[0];
            let (title, detail) = match subject {
                Subject::Level(_) => (level.title(), "A level".to_owned()),
                Subject::Pack(pack) => (pack.title(), counted(pack.levels().len(), "level")),
                Subject::Study(study) => {
                    (study.heading().title_on(level), words::study_byline(study.heading(), level))
                }
                Subject::Game(played) => {
                    let score = played.end().map_or("invalid".to_owned(), |end| {
                        words::standing(level, end.scores(), played.count())
                    });
                    (level.title(), dotted([words::players(played.players()), score]))
                }
            };
            let route = Route { pick: Some(pick), ..Route::default() };
            Card::plain(level, or_else(title, "Untitled"), detail, route)
        };
        let cards = subjects.iter().enumerate().map(card).collect();
        let left_out = refusals.first().map(|first| {
            format!("{} cannot be opened: {first}.", counted(refusals.len(), "other code"))
        });
        Self {
            title: counted(subjects.len(), "code"),
            subtitle: "Choose one to open".to_owned(),
            note: left_out.unwrap_or_default(),
            ..Self::of_sections(vec![Section { heading: String::new(), cards, more: None }])
        }
    }

    fn of_sections(sections: Vec<Section>) -> Self {
        let begun = sections.iter().flat_map(|section| &section.cards).filter(|card| card.begun);
        let resume = begun.max_by_key(|card| card.moved).map(|card| Link {
            label: format!("Continue {}", words::or(&card.title, "")),
            route: card.route.clone(),
        });
        let menu = Self { resume, sections, ..Self::default() };
        Self { levels: menu.pictured(), ..menu }
    }

    /// The level on each card, in order.
    pub fn pictured(&self) -> Vec<Level> {
        let cards = self.sections.iter().flat_map(|section| &section.cards);
        cards.map(|card| card.level.clone()).collect()
    }
}
