//! The contest screen as a whole: its bar, and the frame round the table.

use iced::widget::{Row, column, row, space};
use iced::{Center, Element, Fill};
use jiff::Timestamp;
use repop_core::level::Level;
use repop_data::contest::{Amendment, Filter, Phase, Plan, Totals, entries};
use repop_data::library::Origin;

use super::menu::Menu;
use super::{Action, ContestScreen, Message, Section};
use crate::app::look::Look;
use crate::app::opening::Target;
use crate::app::parts::{GAP, Page};
use crate::app::shared::Shared;
use crate::app::transfer::{Purpose, Transfer};
use crate::app::words;

const SECTIONS_WIDTH: f32 = 236.0;

impl ContestScreen {
    pub(in crate::app) fn view<'a>(&'a self, shared: &'a Shared) -> Page<'a, Message> {
        let look = &shared.look;
        let pick =
            |label, purpose| look.button(label, Action::Pick(Transfer::Read(purpose)).into());
        let levels = self.contest.terms().levels().count();
        let detail = words::contest_size(levels, self.contest.submissions().len());
        let is_hosted = shared.hosting.of(self.file.path()).is_some();
        let bar = row![
            look.back("Contests", "Go back; it is kept (Esc)", Action::Back.into()),
            look.clickable(look.titled(self.name(), detail), Message::Menu(Some(Menu::Name)))
                .padding([2, 8])
                .tip("Rename"),
            look.button(if is_hosted { "Hosting" } else { "Host" }, Message::Show(Section::Host))
                .lit(is_hosted)
                .tip("Let players in from their phones, with one link (H)"),
            self.hand_out(look),
            pick("Add folder…", Purpose::EntriesFolder).tip("Add every replay in a folder"),
            pick("Add file…", Purpose::Entries).tip("Add a replay, or a chat export (Ctrl+O)"),
            look.button("Paste entries", Action::Paste(Purpose::Entries).into())
                .lit(!is_hosted)
                .tip("Add every code in a copied chat. Pasting it again does no harm (Ctrl+V)"),
        ];
        let table = match self.section {
            Section::Host if is_hosted => column![self.hosting(shared)],
            Section::Host => column![self.heading(look), self.hosting(shared)],
            _ => column![self.heading(look), self.advice(look), look.rule(), self.table(look)],
        };
        let body = row![
            look.busy_panel(self.sections(look).padding(8)).width(SECTIONS_WIDTH),
            look.busy_panel(table.spacing(8).padding([12, 16])),
        ];
        let mut page = Page::new(bar, body.spacing(GAP).padding(GAP));
        page.menu = self.menu(shared);
        page
    }

    /// It gives the round on show, or else the latest that is open, or else the last.
    fn hand_out<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let phases = self.contest.terms().phases(Timestamp::now());
        let open = phases.iter().rposition(|&phase| phase == Phase::Open);
        let place = self.round_on_show().or(open).unwrap_or(phases.len().saturating_sub(1));
        let Some(levels) = self.contest.handout(place) else {
            return look.button("Hand out", Message::Menu(Some(Menu::Levels))).into();
        };
        let hand_out =
            Action::HandOut { levels: levels.into(), hints: self.rounds()[place].plan.allow_help };
        let tip = format!(
            "Give players the levels of {}, with no solutions",
            self.title_of(Section::Round(place))
        );
        look.button("Hand out", hand_out.into()).tip(tip).into()
    }

    fn heading<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let filter = self.contest.terms().filter;
        let toggle = |label, on, filter| {
            look.button(label, Message::Amend(Amendment::Filter(filter))).lit(on).small()
        };
        let Filter { best_per_player, unassisted } = filter;
        let unassisted = toggle(
            "Unassisted only",
            unassisted,
            Filter { unassisted: !unassisted, ..filter },
        )
        .tip("Leave out games that declare hints or the solver, even where a round allows help");
        let tools = match self.section {
            Section::Standings => {
                let ways = [(Totals::Score, "Total score"), (Totals::Relative, "Relative")];
                let choose = |totals| Message::Amend(Amendment::Totals(totals));
                let totals = look.choice(ways, self.contest.totals(), choose).width(190);
                row![totals, space().width(8), unassisted]
            }
            Section::Round(place) => self.round_tools(place, look),
            Section::Level(id) => {
                let best = Filter { best_per_player: !best_per_player, ..filter };
                let tools = self.level(id).map(|level| level_tools(level, look));
                row![tools, toggle("Best per player", best_per_player, best), unassisted]
            }
            Section::LeftOut => {
                let late = Vec::from_iter(self.late());
                let (count, news) = (late.len(), format!("Admitted {}", entries(late.len())));
                let admit = look.button(
                    format!("Admit all {count} late"),
                    Message::Decide(Amendment::Admit(late), news),
                );
                row![(count > 1).then(|| admit.small())]
            }
            Section::Host => row![],
        };
        let title = look.name(self.title_of(self.section), 17.0).bold();
        row![title, tools.spacing(4).align_y(Center)].spacing(8).align_y(Center).height(30).into()
    }

    fn round_tools<'a>(&self, round: usize, look: &'a Look) -> Row<'a, Message> {
        let (plan, title) = (&self.rounds()[round].plan, self.title_of(Section::Round(round)));
        let remove = Message::Decide(
            Amendment::RemoveRound(round),
            format!("Took {title} out of the contest"),
        );
        let hasten = match plan.phase(Timestamp::now()) {
            Phase::Coming => Some(("Open now", "Its levels stop being secret")),
            Phase::Open => {
                Some(("Close now", "Any entry from now on is late, and all games can be watched"))
            }
            Phase::Closed => None,
        };
        row![
            look.link("Remove", remove)
                .tip("Its entries are kept, and count again if it comes back"),
            hasten.map(|(label, tip)| look.button(label, Message::Hasten(round)).small().tip(tip)),
            look.button("Edit…", Message::Menu(Some(Menu::Round(Some(round)))))
                .small()
                .tip("Its name, its times and its note"),
        ]
    }

    /// What the table is, and the ways to post it. It is at the top, where no notice covers it.
    fn advice<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let advice = match (self.section, self.contest.totals()) {
            (Section::Round(place), _) => {
                let plan @ Plan { allow_help, .. } = &self.rounds()[place].plan;
                let help = if *allow_help { "Help is allowed" } else { "No help" };
                format!("{}. {help}.", plan.status(Timestamp::now()))
            }
            (Section::Level(_), _) => "Scores are verified. Help is only declared.".to_owned(),
            (Section::LeftOut, _) => "These are kept, and count for nothing.".to_owned(),
            (_, Totals::Score) => "Best scores, added up.".to_owned(),
            (_, Totals::Relative) => "Up to 1,000 a level, added up.".to_owned(),
        };
        let line = match self.following.status() {
            _ if self.adding.is_running() => row![
                look.text(self.adding.status()).width(Fill),
                look.button("Cancel", Message::CancelAdding).small().tip("Esc"),
            ],
            Some(status) => row![look.text(status)],
            None => row![look.dim(advice).width(Fill), self.ways_to_post(look)],
        };
        line.spacing(4).align_y(Center).height(34).into()
    }
}

fn level_tools<'a>(level: &Level, look: &'a Look) -> Row<'a, Message> {
    let news = format!("Took {} out of the contest", words::title(level));
    let remove = Message::Decide(Amendment::RemoveLevels(vec![level.id()]), news);
    row![
        look.link("Play", Action::Open(Target::solo(level.clone(), Origin::Outside)).into()),
        look.link("Remove", remove).tip("Its entries are kept, and count again if it comes back"),
    ]
}
