//! The Replays tab: every finished game, and every game that can be taken up again.

use std::sync::Arc;

use iced::widget::{Column, Row, column, row, space};
use iced::{Center, Element};
use repop_core::level::Level;
use repop_core::play::Credit;
use repop_data::library::Dated;
use repop_data::store::Filed;
use repop_picture::Icon;

use super::{Home, Message, delete};
use crate::app::controls::Tone;
use crate::app::opening::Target;
use crate::app::shared::Shared;
use crate::app::words;

impl Home {
    pub(super) fn replays<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let (look, catalogue) = (&shared.look, &shared.catalogue);
        if catalogue.replays.is_empty() && catalogue.games.is_empty() {
            let advice = "Play a level, and the game is kept here to watch, export and share.";
            return column![look.empty("No games yet", advice)];
        }
        let found = |level: &Level, players: &[String]| {
            self.matches(&[level.title(), level.game().title(), &players.join(" ")])
        };
        let replays = catalogue.replays.iter();
        let replays: Vec<_> =
            replays.filter(|file| found(&file.item.level, &file.item.players)).collect();
        let games: Vec<_> = catalogue
            .games
            .iter()
            .filter(|file| found(&file.item.level, &[words::progress(&file.item)]))
            .collect();
        let finished = replays.iter().take(self.shown()).map(|file| {
            let kept = &file.item;
            let result = words::result(&kept.level, &kept.scores, kept.moves, kept.outcome);
            let players = words::players_of(&kept.players, true, shared.settings.own_name());
            let branch =
                if kept.credit == Credit::Borrowed { ", from another's replay" } else { "" };
            let detail = format!("{} · {result}{}{branch}", players, words::help(kept.assists));
            let watch = Target::KeptReplay(file.file.clone());
            let export = Target::KeptReplayToSave(file.file.clone());
            let earns_stars = kept.level.stars().is_some() && kept.credited_score().is_some();
            let tools = row![
                earns_stars.then(|| look.stars(kept.stars(), 15.0)),
                look.button("Watch", watch.clone().into()).small(),
                look.button("Export…", export.into()).small()
            ];
            entry(file, &kept.level, detail, tools, watch, shared)
        });
        let open = games.iter().take(self.shown()).map(|file| {
            let resume = Target::StoredGame(file.file.clone());
            let tools = row![look.button("Continue", resume.clone().into()).small()];
            entry(file, &file.item.level, words::progress(&file.item), tools, resume, shared)
        });
        let list = |rows: Vec<Element<'a, Message>>, all: usize, none| {
            let more = (all > rows.len()).then(|| {
                look.button(format!("Show more of {all}"), Message::ShowMore).tone(Tone::Link)
            });
            column(rows).push(more).push((all == 0).then(|| look.dim(none))).spacing(6)
        };
        let search = self.search_field("Search games", shared);
        let no_replays = "None here. Each game that you play to its end is kept.";
        column![
            row![look.strong("Finished games", 17.0), space::horizontal(), search].align_y(Center),
            list(finished.collect(), replays.len(), no_replays),
            look.strong("Games to continue, with all their lines", 17.0),
            list(open.collect(), games.len(), "None here. Leaving a level keeps its game."),
        ]
    }
}

fn entry<'a>(
    file: &Filed<Arc<impl Dated>>,
    level: &Level,
    detail: String,
    tools: Row<'a, Message>,
    open: Target,
    shared: &'a Shared,
) -> Element<'a, Message> {
    let (look, title) = (&shared.look, words::title(shared.catalogue.known(level)));
    let discard = delete(&file.file, &format!("a game of {title}"));
    let content = row![
        look.thumbnail(level, 40, 40.0),
        look.titled(title, detail),
        look.dim(words::when(file.date())),
        tools.spacing(6).align_y(Center),
        look.tool(Icon::Cross, "Delete", discard),
    ];
    let button = look.clickable(content.spacing(12).align_y(Center), open.into());
    button.tone(Tone::Card).padding([8, 12]).into()
}
