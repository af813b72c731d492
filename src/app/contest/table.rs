//! The rows of the section on show.

use iced::widget::text::Wrapping;
use iced::widget::{Row, column, container, responsive, row, space};
use iced::{Center, Element, Fill, Right};
use jiff::Timestamp;
use repop_core::text::{grouped, printable, shorten};
use repop_data::contest::{self, Amendment, Exclusion, LeftOut, Phase, Standing, shown_name};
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
        let ranking =
            if let Section::Level(id) = self.section { self.ranking_of(id) } else { None };
        let round = self.round_on_show().map(|place| &self.rounds()[place]);
        match self.section {
            _ if !self.following.has_ranked => space().height(Fill).into(),
            Section::LeftOut if self.results.left_out.is_empty() => nothing(
                "Nothing is left out",
                "An entry that is late, invalid, unfinished or struck out is listed here.",
            ),
            Section::LeftOut => {
                let build = move |index: usize| self.left_out(&self.results.left_out[index], look);
                self.list(List::Rows, self.results.left_out.len(), TALL_ROW, look, build)
            }
            Section::Level(_) if let Some(ranking) = ranking.filter(|it| !it.rows.is_empty()) => {
                self.ranking(ranking, look)
            }
            Section::Standings | Section::Round(_) | Section::Host
                if !self.added_up().0.is_empty() =>
            {
                responsive(move |room| self.totals(room.width, look)).into()
            }
            _ if self.listed().is_empty() => nothing(
                "Start with the levels",
                "Add a level or a pack, or a round with a deadline. Then host the contest, or hand the levels out and paste the codes that come back.",
            ),
            _ if round.is_some_and(|round| round.levels.is_empty()) => {
                nothing("This round has no levels", "Add levels… puts them into the round on show.")
            }
            _ if round.is_some_and(|round| round.plan.phase(Timestamp::now()) == Phase::Coming) => {
                nothing(
                    "This round has not opened",
                    "Until it does, a hosted contest tells nothing of its levels.",
                )
            }
            Section::Host => nothing(
                "No entries yet",
                "The standings appear here as players finish their games.",
            ),
            _ => nothing(
                "No entries yet",
                "Host the contest, or copy the chat with the players' codes in it and press Ctrl+V, or drop their files here. Each game is played again, and only true scores are ranked.",
            ),
        }
    }

    /// The standings, with a column for as many of the latest levels as fit.
    fn totals<'a>(&'a self, width: f32, look: &'a Look) -> Element<'a, Message> {
        let (standings, results) = self.added_up();
        let (all, room) = (results.rankings.len(), width - BESIDE_LEVELS);
        let places = all.saturating_sub((room / (SCORE + BETWEEN)) as usize)..all;
        let each = (room / places.len().max(1) as f32 - BETWEEN).min(130.0);
        let title = |place| {
            let title = shorten(&results.title(place), (each / 7.5) as usize);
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
            let standing @ Standing { rank, player, total, .. } = &standings[index];
            let points = |place| {
                let points = standing.points(place).map_or("–".to_owned(), grouped);
                look.dim(points).size(14).width(each).align_x(Right).into()
            };
            let cells = row![
                look.dim(grouped(*rank as i64)).size(14).width(RANK).align_x(Right),
                named(player, standing.remarks(), None, look),
                look.strong(grouped(*total), 14.0).width(SCORE).align_x(Right),
            ];
            let menu = Message::Menu(Some(Menu::Player(player.clone())));
            let more = more("Merge with another spelling", menu.clone(), !player.is_empty(), look);
            let cells = spaced(cells.extend(places.clone().map(points)).push(more)).height(ROW);
            look.clickable(cells, menu).when(!player.is_empty()).into()
        };
        column![header.height(22), self.list(List::Rows, standings.len(), ROW, look, build)].into()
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
            let menu = Message::Menu(Some(Menu::Entry(entry.index)));
            let cells = row![
                look.dim(grouped(entry.rank as i64)).size(14).width(RANK).align_x(Right),
                named(&entry.player, entry.remarks(), self.said(entry.index), look),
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
        let said = self.said(*index).map(|said| format!(" {said}"));
        let words = column![
            look.name(summary.unwrap_or_else(|| submission.location.to_string()), 14.0),
            Clipped::new(printable(&words::sentence(why)) + &said.unwrap_or_default(), 12.5, ink),
        ];
        let restore = matches!(why, Exclusion::Struck(_)).then(|| {
            look.button("Restore", Message::Amend(Amendment::Restore(submission.id))).small()
        });
        let admit = (*why == Exclusion::Late).then(|| {
            let news = format!("Admitted a late entry by {}", words::or(&player, ""));
            look.button("Admit", Message::Decide(Amendment::Admit(vec![submission.id]), news))
                .small()
        });
        let details = more("Details", Message::Menu(Some(Menu::Entry(*index))), true, look);
        let cells =
            row![space(), words.width(Fill), restore, admit, self.added_at(*index, look), details];
        look.clickable(spaced(cells).height(TALL_ROW), Message::Watch(*index)).into()
    }

    /// What a chat said before the entry at this place among the submissions.
    fn said(&self, index: usize) -> Option<String> {
        let said = self.contest.submissions()[index].location.said.as_ref()?;
        Some(format!("“{}”", words::or(said, "")))
    }

    fn added_at<'a>(&self, index: usize, look: &Look) -> Element<'a, Message> {
        let added = self.contest.submissions()[index].added;
        look.dim(words::day_and_time(added)).width(ADDED).align_x(Right).into()
    }
}

/// A player's name, over any remarks and any words that were `said` in the chat.
fn named<'a>(
    player: &str,
    remarks: String,
    said: Option<String>,
    look: &Look,
) -> Element<'a, Message> {
    let ink = if remarks.is_empty() { look.palette.dim } else { look.palette.warning };
    let below =
        Vec::from_iter([remarks].into_iter().chain(said).filter(|it| !it.is_empty())).join(" · ");
    let below = (!below.is_empty()).then(|| Clipped::new(below, 12.0, ink));
    column![look.name(words::or(player, "No name"), 14.0), below].width(Fill).into()
}

/// With room at the right for the scroll bar.
fn spaced(cells: Row<'_, Message>) -> Row<'_, Message> {
    cells.spacing(BETWEEN).align_y(Center).padding(iced::padding::right(12))
}

fn more<'a>(tip: &str, message: Message, enabled: bool, look: &'a Look) -> Element<'a, Message> {
    look.tool(Icon::More, tip, message).when(enabled).into()
}
