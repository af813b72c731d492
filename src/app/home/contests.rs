//! The Contests tab: every contest that is kept.

use iced::widget::{Column, column, row, space};
use iced::{Center, Element};
use repop_picture::Icon;

use super::{Message, delete};
use crate::app::controls::Tone;
use crate::app::opening::Target;
use crate::app::shared::Shared;
use crate::app::words;

/// How many of a contest's latest levels its row shows.
const THUMBNAILS: usize = 5;

pub(super) fn view(shared: &Shared) -> Column<'_, Message> {
    let (look, contests) = (&shared.look, &shared.catalogue.contests);
    let rows = contests.iter().map(|filed| -> Element<'_, Message> {
        let (card, name) = (&filed.item, words::or(&filed.item.name, "Untitled contest"));
        let latest = &card.levels[card.levels.len().saturating_sub(THUMBNAILS)..];
        let path = shared.store().path(&filed.file);
        let is_hosted = shared.hosting.of(&path).is_some();
        let content = row![
            look.titled(name.clone(), words::contest_size(card.levels.len(), card.entries)),
            row(latest.iter().map(|level| look.thumbnail(level, 40, 40.0).into())).spacing(6),
            look.dim(if is_hosted { "Hosting now".to_owned() } else { words::when(filed.date()) }),
            look.tool(Icon::Cross, "Delete", delete(&filed.file, &name)).when(!is_hosted),
        ];
        let open = Target::Contest(path).into();
        let button = look.clickable(content.spacing(12).align_y(Center), open);
        button.tone(Tone::Card).padding([8, 12]).into()
    });
    let none = contests.is_empty().then(|| {
        look.empty(
            "Run a contest",
            "Set rounds with deadlines, and host them for everyone's phones, or paste the codes from a chat. Each game is played again, so no one has to be believed.",
        )
    });
    let new = look.button("New contest", Target::NewContest(None).into()).lit(contests.is_empty());
    column![
        row![look.strong("Contests", 17.0), space::horizontal(), new].align_y(Center),
        column(rows).push(none).spacing(6),
    ]
}
