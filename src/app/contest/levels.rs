//! Add levels: from the library, a file or a code, or a board that is made for the round.

use std::error::Error;

use iced::widget::{Column, column, row, stack};
use iced::{Center, Element, Fill};
use jiff::Timestamp;
use repop_core::daily::{Daily, Series};
use repop_core::level::Level;
use repop_core::text::counted;
use repop_data::contest::{Amendment, Phase, Plan, Round};
use repop_data::random::NewBoard;
use repop_solve::Stop;

use super::{Action, ContestScreen, Message, Update};
use crate::app::notices::Notice;
use crate::app::shared::{Shared, today};
use crate::app::transfer::{Purpose, Transfer};
use crate::app::{words, work};

const OFFER: f32 = 46.0;
/// The height of the list of offers. It cuts a row in half, to show that there are more.
const OFFERS: f32 = 5.5 * OFFER;

/// A board that is made for a round.
#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Board {
    Daily(Series),
    /// With the size and the rules of that series.
    Random(Series),
}

impl Board {
    fn make(self) -> Result<Level, Box<dyn Error>> {
        let (daily, stop) = (|series| Daily { series, date: today() }, Stop::default());
        match self {
            Self::Daily(series) => NewBoard::Daily(daily(series)).make(1, &stop),
            Self::Random(series) => {
                let level = NewBoard::Like(daily(series).level()).make(1, &stop)?;
                Ok(level.with_title(format!("Random {}", series.title()))?)
            }
        }
    }
}

/// Makes `board` with its stars, and then adds it.
pub(super) fn make(board: Board) -> Update {
    let made = work::background(move || match board.make() {
        Ok(level) => Message::AddLevels(vec![level]),
        Err(cause) => Action::Tell(Notice::error(cause)).into(),
    });
    Update::action(Action::Tell(Notice::news("The solver is setting this board's stars"))).and(made)
}

impl ContestScreen {
    /// The place of the round that new levels go into. One past the last stands for a new round.
    fn receiving(&self) -> usize {
        let phases = self.contest.terms().phases(Timestamp::now());
        let last = phases.len() - usize::from(phases.last().is_some_and(|&it| it != Phase::Closed));
        self.round_on_show().unwrap_or(last)
    }

    pub(super) fn receiving_title(&self) -> String {
        let place = self.receiving();
        let plan = self.rounds().get(place).map(|round| round.plan.clone());
        words::or(&plan.unwrap_or_default().title(place), "")
    }

    pub(super) fn add_levels(&mut self, levels: &[Level]) -> Update {
        let (round, title) = (self.receiving(), self.receiving_title());
        let news = match levels {
            [level] => format!("{} is in {title}", words::title(level)),
            _ => format!("Those {} are in {title}", counted(levels.len(), "level")),
        };
        let added = Round::new(Plan::default(), levels);
        let amendment = match self.rounds().get(round) {
            Some(old) => {
                Amendment::AddLevels { round, place: old.levels.len(), levels: added.levels }
            }
            None => Amendment::AddRound { place: round, round: added },
        };
        // The open list says Added, and a notice would cover its buttons.
        if self.menu.is_some() { self.amend(amendment, None) } else { self.decide(amendment, news) }
    }

    pub(super) fn levels_on_offer<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let (look, collections) = (&shared.look, &shared.catalogue.collections);
        let offer = |(title, detail, levels): (String, String, &[Level])| -> Element<'a, Message> {
            let fresh =
                Vec::from_iter(levels.iter().filter(|it| self.level(it.id()).is_none()).cloned());
            let is_new = !fresh.is_empty();
            let add = look.button(if is_new { "Add" } else { "Added" }, Message::AddLevels(fresh));
            let add = add.when(is_new).small().width(64);
            let content =
                row![look.thumbnail(&levels[0], 36, 36.0), look.titled(title, detail), add];
            content.spacing(10).align_y(Center).height(OFFER).into()
        };
        let packs = collections.iter().filter_map(|list| Some(list.pack.as_ref()?.pack()));
        let packs = packs.filter(|pack| !pack.levels().is_empty() && self.is_wanted(pack.title()));
        let packs = packs.map(|pack| {
            let detail = format!("A pack of {}", counted(pack.levels().len(), "level"));
            (words::or(pack.title(), "Untitled pack"), detail, pack.levels())
        });
        let levels = collections.iter().flat_map(|list| {
            let levels = list.cards.iter().map(|card| &card.level);
            levels.filter(|level| self.is_wanted(level.title())).map(|level| {
                let detail = words::or(&list.title, "Untitled pack");
                (words::title(level), detail, std::slice::from_ref(level))
            })
        });
        let offers: Vec<_> = packs.chain(levels).collect();
        let none = offers.is_empty().then(|| look.dim("No level or pack has that title."));
        let boards = |label, board: fn(Series) -> Board| {
            let button = |series: Series| {
                look.button(series.title(), Message::MakeLevel(board(series))).small().wide().into()
            };
            look.labelled(label, row(Series::ALL.map(button)).spacing(4))
        };
        let open = Action::Pick(Transfer::Read(Purpose::AddLevels));
        column![
            self.field("Search the library", look),
            stack![look.short_list(offers.into_iter().map(offer), OFFERS), none].width(Fill),
            boards("Today's board", Board::Daily),
            boards("Random board", Board::Random),
            row![
                look.button("Open a file…", open.into()).wide(),
                look.button("Paste a code", Action::Paste(Purpose::AddLevels).into()).wide(),
                look.button("Done", Message::Menu(None)).primary().wide(),
            ]
            .spacing(8),
        ]
    }
}
