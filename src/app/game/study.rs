//! The form that gives a study its title and its author.

use iced::widget::{Column, column, row};
use repop_core::study::Heading;

use super::{Action, GameScreen, Message};
use crate::app::look::Look;
use crate::app::widget::focus::FIRST_FIELD;

impl GameScreen {
    /// Each letter is kept as it is typed.
    pub(super) fn study_form<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let Heading { title, author } = self.play.heading().cloned().unwrap_or_default();
        let name = |title, author| Message::NameStudy(Heading { title, author });
        let (same_title, same_author) = (title.clone(), author.clone());
        let title = look.field("What it is about", &title, move |it| name(it, same_author.clone()));
        let author = look.field("Who wrote it", &author, move |it| name(same_title.clone(), it));
        let save = || Message::from(Action::SaveStudy);
        let buttons = row![
            look.button("Done", Message::Menu(None)).wide(),
            look.button("Save…", save()).primary().wide(),
        ];
        column![
            look.labelled("Title", title.id(FIRST_FIELD).on_submit(save())),
            look.labelled("Author", author.id("study author").on_submit(save())),
            look.dim("It holds every line and note. Share can send it too."),
            buttons.spacing(6),
        ]
    }
}
