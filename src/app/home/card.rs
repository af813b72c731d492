//! A level's card.

use iced::widget::{column, container, row};
use iced::{Center, Element, Fill, padding};
use repop_data::library::{Card, LibraryChange, Origin};
use repop_picture::Icon;

use super::{Action, Message, delete};
use crate::app::controls::Tone;
use crate::app::opening::Target;
use crate::app::shared::Shared;
use crate::app::words;

pub(super) const HEIGHT: f32 = 220.0;

pub(super) fn view<'a>(card: &Card, width: f32, shared: &'a Shared) -> Element<'a, Message> {
    let (look, level, title) = (&shared.look, &card.level, words::title(&card.level));
    let edit = Message::from(Target::Editor(level.clone(), card.origin.clone()));
    let tool = |icon, tip, message| look.tool(icon, tip, message).padding([0, 3]);
    let duplicate = (card.origin != Origin::BuiltIn).then(|| {
        let news = format!("Copied {title} to My levels");
        let duplicate = Action::Change(LibraryChange::Duplicate(card.clone()), news);
        tool(Icon::Copy, "Duplicate", duplicate.into())
    });
    let is_begun = || shared.catalogue.games.iter().any(|game| game.item.level.id() == level.id());
    let record = shared.catalogue.record(level);
    let standing = match record.best {
        Some(best) => format!("best {}", words::score(level, best)),
        None if record.cleared => "Cleared with help".to_owned(),
        None if is_begun() => "Begun".to_owned(),
        // Only an author needs to know of proofs.
        None if matches!(card.origin, Origin::Mine(_)) && !card.proven => {
            "No solution yet".to_owned()
        }
        None => level.par().map_or("Not played".to_owned(), |par| format!("par {par}")),
    };
    let surface = look.surface(look.palette.background, 8.0);
    let picture = container(look.thumbnail(level, Fill, 132.0)).padding(8).style(surface);
    let stars = level.stars().and(record.best).map(|_| look.stars(record.stars(level), 14.0));
    let foot = row![
        look.detail(standing),
        tool(Icon::Pencil, "Edit", edit.clone()),
        duplicate,
        card.file().map(|file| tool(Icon::Cross, "Delete", delete(file, &title))),
    ];
    let title = row![look.name(title, 14.0).bold(), stars].spacing(4).align_y(Center).height(31);
    let content = column![
        picture,
        title.padding(padding::all(4).top(8)),
        foot.align_y(Center).height(28).padding(padding::left(4))
    ];
    let open = if card.playable { Target::Card(card.clone()).into() } else { edit };
    let button = look.clickable(content, open).tone(Tone::Card);
    button.padding(padding::all(9).bottom(4)).width(width).into()
}
