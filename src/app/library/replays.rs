//! The Replays tab: every finished game, and every game that can be taken up again.

use iced::widget::{Column, Row, column, row, space};
use iced::{Center, Element};

use super::{Library, Message};
use crate::app::controls::Tone;
use crate::app::request::Request;
use crate::app::{Shared, words};
use crate::game::Outcome;
use crate::level::Level;
use crate::picture::Icon;
use crate::play::Table;
use crate::store::{Filed, GameCard};
use crate::text::counted;

pub(super) fn standing(game: &GameCard) -> String {
    let parts = [
        Some(format!("Move {} · score {}", game.moves, words::scores(&game.scores))),
        (game.outcome != Outcome::Playing).then(|| game.outcome.to_string()),
        (game.lines > 1).then(|| counted(game.lines, "line")),
        match game.table {
            Table::Solo => None,
            Table::Pair => Some("two players".to_owned()),
            Table::Computer { strength, .. } => Some(format!("against the computer, {strength}")),
        },
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

impl Library {
    pub(super) fn replays<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let (look, catalogue) = (&shared.look, &shared.catalogue);
        if catalogue.replays.is_empty() && catalogue.games.is_empty() {
            return column![look.empty(
                "No games yet",
                "Play a level, and the game is kept here to watch, export and share."
            )];
        }
        let found = |level: &Level, players: &[String]| {
            self.matches(&[level.title(), level.game().title(), &players.join(" ")])
        };
        let replays: Vec<_> = catalogue
            .replays
            .iter()
            .filter(|file| found(&file.item.level, &file.item.players))
            .collect();
        let games: Vec<_> =
            catalogue.games.iter().filter(|file| found(&file.item.level, &[])).collect();
        let finished = replays.iter().take(self.shown()).map(|file| {
            let kept = &file.item;
            let result = words::result(&kept.scores, kept.moves, kept.outcome);
            let players = match &kept.players[..] {
                [name] if name.is_empty() => words::or(shared.settings.own_name(), "You"),
                names => words::players(names),
            };
            let branch = if kept.borrowed { ", from another's replay" } else { "" };
            let detail = format!("{} · {result}{}{branch}", players, words::help(kept.assists));
            let watch = Request::WatchKept { path: file.path.clone(), mine: !kept.borrowed };
            let export = Request::Named(Request::ExportKept(file.path.clone()).into());
            let stars = kept
                .level
                .stars()
                .filter(|_| kept.counts())
                .map(|_| look.stars(kept.level.stars_earned(kept.scores[0]), 15.0));
            let tools = row![
                stars,
                look.button("Watch", watch.clone().into()).small(),
                look.button("Export…", export.into()).small()
            ];
            entry(file, &kept.level, detail, tools, watch, shared)
        });
        let open = games.iter().take(self.shown()).map(|file| {
            let resume = Request::Resume(file.path.clone());
            entry(
                file,
                &file.item.level,
                standing(&file.item),
                row![look.button("Continue", resume.clone().into()).small()],
                resume,
                shared,
            )
        });
        let list = |rows: Vec<Element<'a, Message>>, all: usize, none| {
            let more = (all > rows.len()).then(|| {
                look.button(format!("Show more of {all}"), Message::ShowMore).tone(Tone::Link)
            });
            column(rows).push(more).push((all == 0).then(|| look.dim(none))).spacing(6)
        };
        column![
            row![
                look.strong("Finished games", 17.0),
                space::horizontal(),
                self.search_field("Search games", shared)
            ]
            .align_y(Center),
            list(
                finished.collect(),
                replays.len(),
                "None here. Each game that you play to its end is kept."
            ),
            look.strong("Games to continue, with all their lines", 17.0),
            list(open.collect(), games.len(), "None here. Leaving a level keeps its game."),
        ]
    }
}

fn entry<'a, T>(
    file: &Filed<T>,
    level: &Level,
    detail: String,
    tools: Row<'a, Message>,
    open: Request,
    shared: &'a Shared,
) -> Element<'a, Message> {
    let (look, title) = (&shared.look, words::title(shared.catalogue.known(level)));
    let discard = Request::Discard { path: file.path.clone(), name: format!("a game of {title}") };
    let content = row![
        look.thumbnail(level, 40, 40.0),
        look.titled(title, detail),
        look.dim(words::when(file.changed)),
        tools.spacing(6).align_y(Center),
        look.icon_button(Icon::Cross, "Delete", discard.into()).tone(Tone::Quiet).small(),
    ];
    look.clickable(content.spacing(12).align_y(Center), open.into())
        .tone(Tone::Card)
        .padding([8, 12])
        .into()
}
