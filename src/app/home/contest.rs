//! The Scores tab: an organiser opens a level and its entries, and gets the ranked table.

use std::sync::Arc;

use iced::widget::{Column, column, container, row, space};
use iced::{Center, Element, Fill, Right};

use super::{Action, Update};
use crate::app::controls::Tone;
use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::opening::Target;
use crate::app::shared::Shared;
use crate::app::transfer::{Export, Purpose, Transfer};
use crate::app::words;
use crate::app::work::{self, Job, Ticket};
use crate::contest::{self, Contest, Filter, LeftOut, Row, Source, Table};
use crate::inputs::{Input, REPLAY_FILES};
use crate::level::Level;
use crate::text::{counted, grouped};

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Progress(Ticket, usize, usize),
    Judged(Ticket, Result<Arc<Contest>, String>),
    Filter(Filter),
    Watch(Source),
    Export,
    Clear,
}

type Outer = super::Message;

#[derive(Default)]
pub(super) struct Judging {
    level: Option<Level>,
    entries: Vec<Input>,
    filter: Filter,
    job: Job,
    progress: (usize, usize),
    results: Option<Results>,
}

struct Results {
    contest: Arc<Contest>,
    tables: Vec<Table>,
    left_out: Vec<LeftOut>,
}

impl Judging {
    pub fn expect(&mut self, level: Option<Level>) -> Update {
        self.level = level;
        self.judge()
    }

    /// Adds a file, a folder or a pasted text to the entries.
    pub fn enter(&mut self, input: Input) -> Update {
        self.entries.retain(|entered| *entered != input);
        self.entries.push(input);
        self.judge()
    }

    fn judge(&mut self) -> Update {
        if self.entries.is_empty() {
            return Update::none();
        }
        let (entries, expected) = (self.entries.clone(), self.level.as_ref().map(Level::id));
        self.progress = (0, 0);
        let task = self.job.start(move |stop, send| {
            let progress = |done, all| {
                send(Err((done, all)));
                !stop.is_stopped()
            };
            let inputs: Result<Vec<_>, _> =
                entries.into_iter().map(|input| input.expand(REPLAY_FILES)).collect();
            let contest = inputs
                .map(|inputs| Contest::of(&inputs.concat(), expected, progress).map(Arc::new));
            contest
                .map_err(|error| error.to_string())
                .transpose()
                .into_iter()
                .for_each(|contest| send(Ok(contest)));
        });
        task.map(|(ticket, news)| {
            Outer::Contest(news.map_or_else(
                |(done, all)| Message::Progress(ticket, done, all),
                |contest| Message::Judged(ticket, contest),
            ))
        })
        .into()
    }

    fn show(&mut self, contest: Arc<Contest>) {
        self.results = Some(Results {
            tables: contest.tables(self.filter),
            left_out: contest.left_out(self.filter),
            contest,
        });
    }

    pub fn update(&mut self, message: Message) -> Update {
        match (message, &self.results) {
            (Message::Progress(ticket, done, all), _) if self.job.wants(ticket) => {
                self.progress = (done, all)
            }
            (Message::Judged(ticket, judged), _) if self.job.wants(ticket) => {
                self.job.stop();
                match judged {
                    Ok(contest) => self.show(contest),
                    Err(error) => {
                        self.entries.pop();
                        return Update::action(Action::Tell(Notice::error(error)));
                    }
                }
            }
            (Message::Filter(filter), Some(results)) => {
                self.filter = filter;
                self.show(Arc::clone(&results.contest));
            }
            (Message::Watch(source), Some(results)) => {
                let contest = Arc::clone(&results.contest);
                return work::background(move || match contest.replay(&source) {
                    Ok(replay) => Target::Replay(replay.into()).into(),
                    Err(invalid) => {
                        Action::Tell(Notice::error(format!("cannot watch {source}: {invalid}")))
                            .into()
                    }
                })
                .into();
            }
            (Message::Export, Some(results)) => {
                return Update::action(Action::Pick(
                    Export::Csv(contest::to_csv(&results.tables)).into(),
                ));
            }
            (Message::Clear, _) => *self = Self { level: self.level.take(), ..Self::default() },
            _ => {}
        }
        Update::none()
    }

    pub fn view<'a>(&'a self, most: usize, shared: &'a Shared) -> Column<'a, Outer> {
        let look = &shared.look;
        let pick = |label, reading| {
            look.button(label, Action::Pick(Transfer::Read(reading)).into()).small()
        };
        let level = row![
            self.level.as_ref().map(|level| look.thumbnail(level, 38, 38.0)),
            match &self.level {
                Some(level) => look.titled(
                    words::title(level),
                    format!("Only replays of level {} count", level.id().prefix())
                ),
                None =>
                    look.titled("Any level".to_owned(), "Each level gets its own table".to_owned()),
            },
            self.level.is_some().then(|| look.button("Any", Outer::Expect(None)).small()),
            pick("Open level…", Purpose::ContestLevel),
        ];
        let sources = self.entries.iter().map(Input::to_string).collect::<Vec<_>>().join(", ");
        let clear = look.button(
            if self.job.is_running() { "Cancel" } else { "Clear" },
            Outer::Contest(Message::Clear),
        );
        let entries = row![
            look.titled(
                "Entries".to_owned(),
                words::or(&sources, "A folder of replays, or a chat export full of codes")
            ),
            (!self.entries.is_empty()).then(|| clear.small()),
            pick("Add folder…", Purpose::EntriesFolder),
            pick("Add file…", Purpose::Entries),
            look.button("Paste", Action::Paste(Purpose::Entries).into()).small().tip("Ctrl+V"),
        ];
        let setup = look.panel(
            column![
                level.spacing(8).align_y(Center),
                look.rule(),
                entries.spacing(8).align_y(Center)
            ]
            .spacing(10),
        );
        let body = match &self.results {
            _ if self.job.is_running() => look.dim(format!("Verifying… {} of {} files", self.progress.0, self.progress.1)).into(),
            Some(results) => self.results(results, most, shared).into(),
            None => look.empty("Rank a contest", "Add the entries that people sent you. Each is played again, and only true scores are ranked."),
        };
        column![setup.padding([12, 16]), body]
    }

    fn results<'a>(
        &'a self,
        results: &'a Results,
        most: usize,
        shared: &'a Shared,
    ) -> Column<'a, Outer> {
        let (look, filter) = (&shared.look, self.filter);
        let toggle = |label, on: bool, filter| {
            look.button(label, Outer::Contest(Message::Filter(filter))).lit(on).small()
        };
        let tools = row![
            toggle(
                "Best per player",
                filter.best_per_player,
                Filter { best_per_player: !filter.best_per_player, ..filter }
            ),
            toggle(
                "Unassisted only",
                filter.unassisted,
                Filter { unassisted: !filter.unassisted, ..filter }
            ),
            space::horizontal(),
            look.button("Export CSV…", Outer::Contest(Message::Export))
                .when(!results.tables.is_empty())
                .small(),
        ];
        let tables = results.tables.iter().take(most).map(|table| {
            let title =
                words::or(self.level.as_ref().map_or(&table.title, Level::title), "Untitled");
            let heading = look.titled(
                title,
                format!(
                    "Level {} · {} ranked",
                    table.level.prefix(),
                    counted(table.rows.len(), "game")
                ),
            );
            look.panel(
                column![heading.padding([4, 10])]
                    .extend(table.rows.iter().take(most).map(|row| ranked(row, look))),
            )
            .padding(8)
            .into()
        });
        let left_out = results.left_out.iter().take(most).map(|entry| {
            let content = column![
                look.name(entry.source.to_string(), 13.5),
                look.problem(words::sentence(&entry.reason))
            ];
            look.clickable(content, Outer::Contest(Message::Watch(entry.source.clone())))
                .padding([5, 10])
                .into()
        });
        let left_out = (!results.left_out.is_empty()).then(|| {
            let heading =
                container(look.strong(format!("Left out: {}", results.left_out.len()), 15.0))
                    .padding([4, 10]);
            look.panel(column![heading].extend(left_out)).padding(8)
        });
        let longest = results
            .tables
            .iter()
            .map(|table| table.rows.len())
            .chain([results.tables.len(), results.left_out.len()])
            .max();
        let more = (longest > Some(most))
            .then(|| look.button("Show more", Outer::ShowMore).tone(Tone::Link));
        let caveat = look.dim(format!(
            "A valid replay proves that its moves give its score. {}",
            words::NOT_PROOF
        ));
        column![tools.spacing(6)].extend(tables).push(left_out).push(more).push(caveat).spacing(12)
    }
}

fn ranked<'a>(entry: &Row, look: &'a Look) -> Element<'a, Outer> {
    let remarks = [
        entry.assisted.then(|| "assisted".to_owned()),
        entry.shared_line.then(|| format!("identical line {}", entry.line.prefix())),
    ];
    let file = entry.source.to_string();
    let content =
        row![
            look.dim(entry.rank.to_string()).size(14).width(34).align_x(Right),
            look.name(words::or(&entry.player, "No name"), 14.0),
            look.strong(grouped(entry.score), 14.0).width(84).align_x(Right),
            look.dim(counted(entry.events, "move")).width(76).align_x(Right),
            look.inked(
                remarks.into_iter().flatten().collect::<Vec<_>>().join(", "),
                12.5,
                look.palette.warning
            )
            .width(200),
            container(look.detail(
                file.rsplit(std::path::MAIN_SEPARATOR).next().unwrap_or_default().to_owned()
            ))
            .width(Fill),
        ];
    look.clickable(
        content.spacing(14).align_y(Center),
        Outer::Contest(Message::Watch(entry.source.clone())),
    )
    .padding([6, 10])
    .into()
}
