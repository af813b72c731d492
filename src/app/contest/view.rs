//! The contest screen as a whole: its bar, the list of sections, and the frame round the table.

use iced::widget::{Column, column, container, row, space};
use iced::{Center, Element, Fill};
use repop_core::level::Level;
use repop_core::text::{counted, grouped};
use repop_data::contest::{Amendment, Filter, Totals, entries};
use repop_data::library::Origin;
use repop_picture::Icon;

use super::list::List;
use super::menu::Menu;
use super::{Action, ContestScreen, Message, Section};
use crate::app::look::Look;
use crate::app::opening::Target;
use crate::app::parts::{GAP, Page};
use crate::app::shared::Shared;
use crate::app::transfer::{Purpose, Transfer};
use crate::app::words;

const SECTIONS_WIDTH: f32 = 236.0;
const SECTION: f32 = 52.0;

impl ContestScreen {
    pub(in crate::app) fn view<'a>(&'a self, shared: &'a Shared) -> Page<'a, Message> {
        let look = &shared.look;
        let pick =
            |label, purpose| look.button(label, Action::Pick(Transfer::Read(purpose)).into());
        let levels = self.contest.terms().levels.len();
        let detail = words::contest_size(levels, self.contest.submissions().len());
        let hand_out = self.contest.handout().map(|item| Action::HandOut(item.into()).into());
        let bar = row![
            look.back("Contests", "Go back; it is kept (Esc)", Action::Back.into()),
            look.clickable(look.titled(self.name(), detail), Message::Menu(Some(Menu::Name)))
                .padding([2, 8])
                .tip("Rename"),
            look.button("Hand out", hand_out.unwrap_or(Message::Menu(Some(Menu::Levels))))
                .tip("Give players the levels, with no solutions"),
            pick("Add folder…", Purpose::EntriesFolder).tip("Add every replay in a folder"),
            pick("Add file…", Purpose::Entries).tip("Add a replay, or a chat export (Ctrl+O)"),
            look.button("Paste entries", Action::Paste(Purpose::Entries).into())
                .primary()
                .tip("Add every code in a copied chat. Pasting it again does no harm (Ctrl+V)"),
        ];
        let table = column![self.heading(look), self.posting(look), look.rule(), self.table(look)];
        let body = row![
            look.busy_panel(self.sections(look).padding(8)).width(SECTIONS_WIDTH),
            look.busy_panel(table.spacing(8).padding([12, 16])),
        ];
        let mut page = Page::new(bar, body.spacing(GAP).padding(GAP));
        page.menu = self.menu(shared);
        page
    }

    /// The contest's own level at `place` among the rankings, if it has levels.
    fn level(&self, place: usize) -> Option<&Level> {
        self.contest.terms().levels.get(place)
    }

    fn sections<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let section = move |section, picture: Option<_>, title, detail| -> Element<'a, Message> {
            let content = row![picture, look.titled(title, detail)].spacing(10).align_y(Center);
            let button = look.clickable(content.height(SECTION - 2.0), Message::Show(section));
            button.chosen(self.section == section).padding([0, 10]).into()
        };
        let level = move |place: usize| {
            let rows = &self.results.rankings[place].rows;
            let copies = rows.iter().filter(|row| row.is_copy()).count();
            let ranked = grouped(rows.len() as i64);
            let detail = match copies {
                0 => format!("{ranked} ranked"),
                _ => format!("{ranked} ranked · {} alike", grouped(copies as i64)),
            };
            let picture = self.level(place).map(|level| look.thumbnail(level, 36, 36.0));
            section(Section::Level(place), picture, self.results.title(place), detail)
        };
        let players = counted(self.standings.len(), "player");
        let left_out = entries(self.results.left_out.len());
        column![
            section(Section::Standings, None, "Standings".to_owned(), players),
            section(Section::LeftOut, None, "Left out".to_owned(), left_out),
            container(look.rule()).padding([4, 10]),
            look.button("Add levels…", Message::Menu(Some(Menu::Levels)))
                .icon(Icon::Plus)
                .lit(self.results.rankings.is_empty())
                .wide(),
            space().height(2),
            self.list(List::Sections, self.results.rankings.len(), SECTION, look, level),
        ]
        .spacing(2)
    }

    fn heading<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let filter = self.contest.terms().filter;
        let toggle = |label, on, filter| {
            look.button(label, Message::Amend(Amendment::Filter(filter))).lit(on).small()
        };
        let Filter { best_per_player, unassisted } = filter;
        let unassisted =
            toggle("Unassisted only", unassisted, Filter { unassisted: !unassisted, ..filter })
                .tip("Leave out games that declare hints or the solver");
        let (title, tools) = match self.section {
            Section::Standings => {
                let ways = [(Totals::Score, "Total score"), (Totals::Relative, "Relative")];
                let choose = |totals| Message::Amend(Amendment::Totals(totals));
                let totals = look.choice(ways, self.contest.totals(), choose).width(190);
                ("Standings".to_owned(), row![totals, space().width(8), unassisted])
            }
            Section::Level(place) => {
                let best = Filter { best_per_player: !best_per_player, ..filter };
                let tools = self.level(place).map(|level| self.level_tools(level, look));
                let best = toggle("Best per player", best_per_player, best);
                (self.results.title(place), row![tools, best, unassisted])
            }
            Section::LeftOut => ("Left out".to_owned(), row![]),
        };
        let title = look.name(title, 17.0).bold();
        row![title, tools.spacing(4)].spacing(8).align_y(Center).height(30).into()
    }

    fn level_tools<'a>(&self, level: &Level, look: &'a Look) -> Element<'a, Message> {
        let levels = &self.contest.terms().levels;
        let others = levels.iter().filter(|other| other.id() != level.id()).cloned().collect();
        let news = format!("Took {} out of the contest", words::title(level));
        let remove = Message::Decide(Amendment::Levels(others), news);
        row![
            look.link("Play", Action::Open(Target::solo(level.clone(), Origin::Outside)).into()),
            look.link("Remove", remove)
                .tip("Its entries are kept, and count again if it comes back"),
        ]
        .into()
    }

    /// What the table is, and the ways to post it. It is at the top, where no notice covers it.
    fn posting<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let post =
            |label, message| look.button(label, message).small().when(!self.standings.is_empty());
        let advice = match (self.section, self.contest.totals()) {
            (Section::Standings, Totals::Score) => {
                "Each player's best score on each level, added up."
            }
            (Section::Standings, Totals::Relative) => {
                "Shares of 1,000 for the best on each level, added up."
            }
            (Section::Level(_), _) => "Scores are verified. Names and help are not.",
            (Section::LeftOut, _) => "These are kept, and count for nothing.",
        };
        let line = match self.section {
            _ if self.adding.is_running() => row![
                look.text(self.adding.status()).width(Fill),
                look.button("Cancel", Message::CancelAdding).small().tip("Esc"),
            ],
            Section::LeftOut => row![look.dim(advice)],
            Section::Standings | Section::Level(_) => row![
                look.dim(advice).width(Fill),
                post("Copy as text", Message::CopyText)
                    .tip("This table, to paste into a chat (Ctrl+C)"),
                post("Picture…", Message::SavePicture).tip("This table as a PNG"),
                post("CSV…", Message::SaveCsv).tip("For a spreadsheet (Ctrl+S)"),
            ],
        };
        line.spacing(4).align_y(Center).height(34).into()
    }
}
