//! The list at the left, and which of its sections is on show.

use iced::widget::{Column, column, container, row, space};
use iced::{Center, Element};
use jiff::Timestamp;
use repop_core::Digest;
use repop_core::level::Level;
use repop_core::text::{counted, grouped};
use repop_data::contest::{Exclusion, Ranking, Results, Round, Standing, entries};

use super::list::List;
use super::menu::Menu;
use super::{ContestScreen, Message, Update};
use crate::app::look::Look;
use crate::app::words;

const SECTION: f32 = 50.0;

/// What the table shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Section {
    Standings,
    /// The standings of the round at this place.
    Round(usize),
    /// The level with this id.
    Level(Digest),
    LeftOut,
    /// The standings, under the link that lets players in.
    Host,
}

impl ContestScreen {
    pub(super) fn show(&mut self, section: Section) -> Update {
        (self.section, self.scrolled[List::Rows as usize]) = (section, 0.0);
        self.add_up();
        let networks = (section == Section::Host).then(super::host::find_networks);
        Update::all(networks).and(self.scroll_back())
    }

    /// Works out the standings on show, and leaves a section that has gone.
    pub(super) fn add_up(&mut self) {
        if matches!(self.section, Section::Round(_) | Section::Level(_))
            && !self.listed().contains(&self.section)
        {
            self.section = Section::Standings;
        }
        self.standings = self.results.standings(self.contest.totals());
        self.of_round = if let Section::Round(place) = self.section {
            let results = self.results.only(&self.rounds()[place].levels);
            Some((results.standings(self.contest.totals()), results))
        } else {
            None
        };
    }

    /// The standings on show, and the rankings that they add up.
    pub(super) fn added_up(&self) -> (&[Standing], &Results) {
        let of_round = self.of_round.as_ref().map(|(standings, results)| (&standings[..], results));
        of_round.unwrap_or((&self.standings, &self.results))
    }

    pub(super) fn rounds(&self) -> &[Round] {
        &self.contest.terms().rounds
    }

    /// Each round, followed by its levels. A contest with no levels has those that were entered.
    pub(super) fn listed(&self) -> Vec<Section> {
        let mut listed = Vec::new();
        for (place, round) in self.rounds().iter().enumerate() {
            listed.push(Section::Round(place));
            listed.extend(round.levels.iter().map(|level| Section::Level(level.id())));
        }
        if self.contest.terms().levels().next().is_none() {
            listed.extend(self.results.rankings.iter().map(|it| Section::Level(it.level)));
        }
        listed
    }

    /// The place of the round that is on show, or that has the level on show.
    pub(super) fn round_on_show(&self) -> Option<usize> {
        match self.section {
            Section::Round(place) => Some(place),
            Section::Level(id) => self.contest.terms().find(id).map(|(round, _)| round),
            Section::Standings | Section::LeftOut | Section::Host => None,
        }
    }

    /// The contest's own level with this id.
    pub(super) fn level(&self, id: Digest) -> Option<&Level> {
        self.contest.terms().levels().find(|level| level.id() == id)
    }

    /// `None` for a level that has not opened.
    pub(super) fn ranking_of(&self, id: Digest) -> Option<&Ranking> {
        self.results.place(id).map(|place| &self.results.rankings[place])
    }

    pub(super) fn title_of(&self, section: Section) -> String {
        match section {
            Section::Standings => "Standings".to_owned(),
            Section::LeftOut => "Left out".to_owned(),
            Section::Host => "Host".to_owned(),
            Section::Round(place) => words::or(&self.rounds()[place].plan.title(place), ""),
            Section::Level(id) => match self.results.place(id) {
                Some(place) => self.results.title(place),
                None => self.level(id).map(words::title).unwrap_or_default(),
            },
        }
    }

    /// The ids of the entries that wait to be admitted.
    pub(super) fn late(&self) -> impl Iterator<Item = Digest> {
        let late = self.results.left_out.iter().take_while(|out| out.why == Exclusion::Late);
        late.map(|out| self.contest.submissions()[out.index].id)
    }

    fn detail_of(&self, section: Section) -> String {
        let beside = |first: String, count: usize, word| match count {
            0 => first,
            _ => format!("{first} · {} {word}", grouped(count as i64)),
        };
        match section {
            Section::Standings | Section::Host => counted(self.standings.len(), "player"),
            Section::LeftOut => {
                beside(entries(self.results.left_out.len()), self.late().count(), "late")
            }
            Section::Round(place) => self.rounds()[place].plan.status(Timestamp::now()),
            Section::Level(id) => {
                self.ranking_of(id).map_or("Not open yet".to_owned(), |ranking| {
                    let copies = ranking.rows.iter().filter(|row| row.is_copy()).count();
                    beside(
                        format!("{} ranked", grouped(ranking.rows.len() as i64)),
                        copies,
                        "alike",
                    )
                })
            }
        }
    }

    pub(super) fn sections<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let button = move |section| -> Element<'a, Message> {
            let level = if let Section::Level(id) = section { self.level(id) } else { None };
            let picture = level.map(|level| look.thumbnail(level, 36, 36.0));
            let content =
                row![picture, look.titled(self.title_of(section), self.detail_of(section))];
            let content = content.spacing(10).align_y(Center).height(SECTION - 2.0);
            let button = look.clickable(content, Message::Show(section));
            button.chosen(self.section == section).padding([0, 10]).into()
        };
        let add = |label, menu| look.button(label, Message::Menu(Some(menu))).small().wide();
        let listed = self.listed();
        let adding = row![
            add("Add levels…", Menu::Levels).lit(listed.is_empty()).tip("Add levels to a round"),
            add("New round…", Menu::Round(None)).tip("Add a round, with its own deadline (R)"),
        ];
        column![
            button(Section::Standings),
            button(Section::LeftOut),
            container(look.rule()).padding([4, 10]),
            adding.spacing(4),
            space().height(2),
            self.list(List::Sections, listed.len(), SECTION, look, move |index| button(
                listed[index]
            )),
        ]
        .spacing(2)
    }
}
