//! The rows of the section on show.

use iced::widget::text::Wrapping;
use iced::widget::{Row, column, container, responsive, row, space};
use iced::{Center, Element, Fill, Right};
use repop_core::text::{grouped, printable, shorten};
use repop_data::contest::{self, Amendment, Exclusion, LeftOut, Standing, shown_name};
use repop_picture::Icon;

use super::list::List;
use super::menu::Menu;
use super::{ContestScreen, Message, Section};
use crate::app::look::Look;
use crate::app::widget::Clipped;
use crate::app::words;

const ROW: f32 = 38.0;
const TALL_ROW: f32 = 48.0;
/// How far Page Down goes.
pub(super) const PAGE: f32 = 10.0 * ROW;

// The widths of columns.
const RANK: f32 = 44.0;
const SCORE: f32 = 76.0;
const MOVES: f32 = 48.0;
const ADDED: f32 = 92.0;
const TOOL: f32 = 28.0;
const BETWEEN: f32 = 10.0;
/// What standings need beside the columns of their levels.
const BESIDE_LEVELS: f32 = 330.0;

impl ContestScreen {
    pub(super) fn table<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let nothing = |title, advice| container(look.empty(title, advice)).height(Fill).into();
        match self.section {
            Section::LeftOut if self.results.left_out.is_empty() => nothing(
                "Nothing is left out",
                "An entry that is invalid, unfinished or struck out is listed here.",
            ),
            Section::LeftOut => {
                let build = move |index: usize| self.left_out(&self.results.left_out[index], look);
                self.list(List::Rows, self.results.left_out.len(), TALL_ROW, look, build)
            }
            Section::Level(place) if !self.results.rankings[place].rows.is_empty() => {
                self.ranking(&self.results.rankings[place], look)
            }
            Section::Standings if !self.standings.is_empty() => {
                responsive(move |room| self.totals(room.width, look)).into()
            }
            _ if self.results.rankings.is_empty() => nothing(
                "Start with the levels",
                "Add one level or a pack, hand it out, and paste the codes that come back. With no levels, games of any level count.",
            ),
            _ => nothing(
                "No entries yet",
                "Copy the chat with the players' codes in it and press Ctrl+V, or drop their files here. Each game is played again, and only true scores are ranked.",
            ),
        }
    }

    /// The standings, with a column for as many of the latest levels as fit.
    fn totals<'a>(&'a self, width: f32, look: &'a Look) -> Element<'a, Message> {
        let (all, room) = (self.results.rankings.len(), width - BESIDE_LEVELS);
        let places = all.saturating_sub((room / (SCORE + BETWEEN)) as usize)..all;
        let each = (room / places.len().max(1) as f32 - BETWEEN).min(130.0);
        let title = |place| {
            let title = shorten(&self.results.title(place), (each / 7.5) as usize);
            // Text with an alignment of its own is misplaced if it runs from right to left.
            container(look.dim(title).wrapping(Wrapping::None)).align_right(each).clip(true).into()
        };
        let header = row![
            look.dim("Rank").width(RANK).align_x(Right),
            look.dim("Player").width(Fill),
            look.dim("Total").width(SCORE).align_x(Right),
        ];
        let header = spaced(header.extend(places.clone().map(title)).push(space().width(TOOL)));
        let build = move |index: usize| {
            let standing @ Standing { rank, player, total, .. } = &self.standings[index];
            let points = |place| {
                let points = standing.points(place).map_or("–".to_owned(), grouped);
                look.dim(points).size(14).width(each).align_x(Right).into()
            };
            let cells = row![
                look.dim(grouped(*rank as i64)).size(14).width(RANK).align_x(Right),
                look.name(words::or(player, "No name"), 14.0),
                look.strong(grouped(*total), 14.0).width(SCORE).align_x(Right),
            ];
            let menu = Message::Menu(Some(Menu::Player(player.clone())));
            let more = more("Merge with another spelling", menu.clone(), !player.is_empty(), look);
            let cells = spaced(cells.extend(places.clone().map(points)).push(more)).height(ROW);
            look.clickable(cells, menu).when(!player.is_empty()).into()
        };
        column![header.height(22), self.list(List::Rows, self.standings.len(), ROW, look, build)]
            .into()
    }

    fn ranking<'a>(
        &'a self,
        ranking: &'a contest::Ranking,
        look: &'a Look,
    ) -> Element<'a, Message> {
        let (rows, [merit, other]) = (&ranking.rows, ranking.headings());
        let header = row![
            look.dim("Rank").width(RANK).align_x(Right),
            look.dim("Player").width(Fill),
            look.dim(merit).wrapping(Wrapping::None),
            look.dim(other).width(MOVES).align_x(Right),
            look.dim("Added").width(ADDED).align_x(Right),
            space().width(TOOL),
        ];
        let build = move |index: usize| {
            let entry = &rows[index];
            let [merit, other] = ranking.figures(entry);
            let remarks = Some(entry.remarks()).filter(|remarks| !remarks.is_empty());
            let remarks = remarks.map(|remarks| Clipped::new(remarks, 12.0, look.palette.warning));
            let menu = Message::Menu(Some(Menu::Entry(entry.index)));
            let cells = row![
                look.dim(grouped(entry.rank as i64)).size(14).width(RANK).align_x(Right),
                column![look.name(words::or(&entry.player, "No name"), 14.0), remarks].width(Fill),
                look.strong(merit, 14.0).width(SCORE).align_x(Right),
                look.dim(other).width(MOVES).align_x(Right),
                self.added_at(entry.index, look),
                more("Details, and strike out", menu, true, look),
            ];
            look.clickable(spaced(cells).height(ROW), Message::Watch(entry.index)).into()
        };
        column![spaced(header).height(22), self.list(List::Rows, rows.len(), ROW, look, build)]
            .into()
    }

    fn left_out<'a>(
        &'a self,
        LeftOut { index, summary, why }: &LeftOut,
        look: &'a Look,
    ) -> Element<'a, Message> {
        let submission = &self.contest.submissions()[*index];
        let ink =
            if matches!(why, Exclusion::Invalid(_)) { look.palette.bad } else { look.palette.dim };
        let player = submission
            .entry()
            .claim
            .as_ref()
            .map(|claim| shown_name(&claim.player))
            .unwrap_or_default();
        let summary =
            summary.as_ref().map(|summary| summary.replacen(&player, &words::or(&player, ""), 1));
        let words = column![
            look.name(summary.unwrap_or_else(|| submission.location.to_string()), 14.0),
            Clipped::new(printable(&words::sentence(why)), 12.5, ink),
        ];
        let restore = matches!(why, Exclusion::Struck(_)).then(|| {
            look.button("Restore", Message::Amend(Amendment::Restore(submission.id))).small()
        });
        let details = more("Details", Message::Menu(Some(Menu::Entry(*index))), true, look);
        let cells = row![space(), words.width(Fill), restore, self.added_at(*index, look), details];
        look.clickable(spaced(cells).height(TALL_ROW), Message::Watch(*index)).into()
    }

    fn added_at<'a>(&self, index: usize, look: &Look) -> Element<'a, Message> {
        let added = self.contest.submissions()[index].added;
        look.dim(words::day_and_time(added)).width(ADDED).align_x(Right).into()
    }
}

/// With room at the right for the scroll bar.
fn spaced(cells: Row<'_, Message>) -> Row<'_, Message> {
    cells.spacing(BETWEEN).align_y(Center).padding(iced::padding::right(12))
}

fn more<'a>(tip: &str, message: Message, enabled: bool, look: &'a Look) -> Element<'a, Message> {
    look.tool(Icon::More, tip, message).when(enabled).into()
}
