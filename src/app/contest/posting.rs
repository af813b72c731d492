//! The ways to post the table on show, and the page of results.

use iced::widget::{Row, row};
use jiff::Timestamp;
use repop_core::scoreboard::{Scoreboard, markdown};
use repop_core::text::counted;

use super::{Action, ContestScreen, Message, Section, Update};
use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::transfer::Export;
use crate::app::{words, work};

/// Tells Excel that a CSV file is in UTF-8.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Post {
    Text,
    Picture,
    Csv,
    Page,
}

impl ContestScreen {
    pub(super) fn post(&self, post: Post) -> Update {
        let (board, now, title) = (self.scoreboard(), Timestamp::now(), self.name());
        Update::action(match post {
            Post::Page => return self.save_page(),
            _ if board.rows.is_empty() => return Update::none(),
            Post::Text => {
                let text = markdown(&[self.contest.headed(board, now)]);
                let length = counted(text.chars().count(), "character");
                let news =
                    Notice::news(format!("Copied the table, as {length} to paste into a chat"));
                Action::Copy { text, news }
            }
            Post::Picture => {
                let caption = self.contest.terms().filter.caption(now);
                let board = Scoreboard { title: format!("{} ({caption})", board.title), ..board };
                Action::Pick(Export::Results { title: words::unmarked(&title), board }.into())
            }
            Post::Csv => {
                let (standings, results) = self.added_up();
                let csv = match self.section {
                    Section::Level(_) => results.to_csv(),
                    _ => results.standings_to_csv(standings),
                };
                let bytes = [BYTE_ORDER_MARK, &csv].concat();
                Action::Pick(Export::Bytes { title, ending: ".csv", bytes }.into())
            }
        })
    }

    fn save_page(&self) -> Update {
        let (contest, title) = (self.contest.clone(), format!("{} results", self.name()));
        let page = move || match contest.archive(Timestamp::now()) {
            Some(archive) => {
                let bytes = repop_web::results(contest.name(), &archive).into();
                Action::Pick(Export::Bytes { title, ending: ".html", bytes }.into())
            }
            None => Action::Tell(Notice::warning(
                "No round has closed, so its games are still secret. Close now, over a round, closes it",
            )),
        };
        work::background(page).map(Message::Do).into()
    }

    fn scoreboard(&self) -> Scoreboard {
        let (standings, results) = self.added_up();
        let totals = || results.standings_table(standings, self.contest.totals());
        match self.section {
            Section::Level(id) => {
                let table = |place| results.level_table(place, |_| String::new());
                results.place(id).map(table).unwrap_or_default()
            }
            Section::LeftOut => results.left_out_table(),
            Section::Round(place) => {
                let (board, round) = (totals(), self.rounds()[place].plan.title(place));
                Scoreboard { title: format!("{round}: {}", board.title), ..board }
            }
            Section::Standings | Section::Host => totals(),
        }
    }

    pub(super) fn ways_to_post<'a>(&self, look: &'a Look) -> Row<'a, Message> {
        let has_rows = match self.section {
            Section::Level(id) => self.ranking_of(id).is_some_and(|it| !it.rows.is_empty()),
            Section::LeftOut => !self.results.left_out.is_empty(),
            _ => !self.added_up().0.is_empty(),
        };
        let way = |label, post, tip| {
            look.button(label, Message::Post(post)).small().when(has_rows).tip(tip)
        };
        let is_table = self.section != Section::LeftOut;
        row![
            way("Copy as text", Post::Text, "This table, to paste into a chat (Ctrl+C)"),
            is_table.then(|| way("Picture…", Post::Picture, "This table as a PNG")),
            is_table.then(|| way("CSV…", Post::Csv, "For a spreadsheet (Ctrl+S)")),
            (self.section == Section::Standings).then(|| way(
                "Results page…",
                Post::Page,
                "One web page of the closed rounds, with every game to watch"
            )),
        ]
        .spacing(4)
    }
}
