//! The pack's bar, and the panels beside its cards.

use iced::widget::{Column, Id, column, container, row, space};
use iced::{Center, Fill, padding};
use repop_core::text::counted;
use repop_data::design::Proof;
use repop_data::library::{Field, PackEdit};
use repop_solve::analyse::Difficulty;

use super::{Message, PackScreen};
use crate::app::look::Look;
use crate::app::parts::{GAP, Page, SIDE};
use crate::app::shared::Shared;
use crate::app::words;

pub(super) const TITLE: Id = Id::new("pack title");

impl PackScreen {
    pub fn view<'a>(&'a self, shared: &'a Shared) -> Page<'a, Message> {
        let (look, levels) = (&shared.look, self.pack().levels().len());
        let kept = match self.pack.file() {
            Some(_) if shared.behind.is_some() => "not saved yet",
            Some(_) => "saved as you edit",
            None => "no edits yet",
        };
        let subtitle = format!("Pack · {} · {kept}", counted(levels, "level"));
        let bar = row![
            look.back("Levels", "Go back; your work is kept (Esc)", Message::Back),
            look.titled(self.title(), subtitle).padding([0, 4]),
            look.button("Undo", Message::Undo).when(self.pack.can_undo()).tip("Ctrl+Z"),
            look.button("Redo", Message::Redo).when(self.pack.can_redo()).tip("Ctrl+Y"),
            look.button("Share", Message::Share)
                .primary()
                .when(levels > 0)
                .tip("Send it as a code, a file or a web page (Ctrl+S)"),
        ];
        let chapter = PackEdit::StartChapter(self.pack.entries().len());
        let tools = row![
            look.button("Add levels…", Message::ShowAdding).small().lit(levels == 0).tip("A"),
            look.button("New chapter", Message::Edit(chapter)).small(),
            space::horizontal(),
            look.link("Delete pack", Message::Delete).tip("Move it to the trash. Its levels stay"),
        ];
        let tools = tools.spacing(8).padding(padding::left(10).right(GAP));
        let panel =
            |content: Column<'a, Message>| look.panel(content).padding([12, 16]).width(Fill);
        let chosen = look.scrolling(self.chosen_level(look).padding([12, 16]));
        let side = column![
            panel(self.words(look)),
            panel(self.difficulty(look)),
            look.panel(chosen).padding(0).width(Fill).height(Fill),
        ];
        let body =
            row![column![tools, self.cards(look)].spacing(GAP), side.spacing(GAP).width(SIDE)];
        let mut page = Page::new(bar, body.padding(padding::all(GAP).left(2)));
        page.menu = self.adding.as_ref().map(|search| self.adding(search, shared));
        page
    }

    fn words<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let field = |hint, field, value| {
            let typed = move |text| Message::Edit(PackEdit::Type(field, text));
            look.field(hint, value, typed).on_submit(Message::Entered).size(13.5).padding([5, 10])
        };
        let pack = self.pack();
        column![
            field("Title", Field::Title, pack.title()).id(TITLE),
            field("Author", Field::Author, pack.author()),
            field("A note for the player", Field::Note, pack.note()),
        ]
        .spacing(6)
    }

    fn difficulty<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let levels = self.pack().levels();
        let is_rated = levels.iter().all(|level| self.ratings.of(level).is_some());
        let sort = look
            .link("Easiest first", Message::SortByDifficulty)
            .when(is_rated && levels.len() > 1)
            .tip("Order the levels of each chapter by their difficulty");
        column![
            row![look.caption("Difficulty").width(Fill), sort].align_y(Center),
            self.curve(look)
        ]
    }

    fn chosen_level<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let Some((entry, level)) = self.chosen.and_then(|it| Some((it, self.pack.level(it)?)))
        else {
            return column![look.dim(
                "Click a level to see more of it, and twice to edit it. Drag it to another place or \
                 chapter, or move it with Shift and the arrows."
            )];
        };
        let rating = self.ratings.of(level);
        let (proof, ink) = self.proof(level, look);
        let difficulty = self.ratings.difficulty(level).map(Difficulty::of_fine);
        let advice = rating.and_then(|rating| match rating.proof {
            Proof::Found(_) => Some("It can be cleared. Edit it, and the check stores a solution."),
            Proof::Unknown => Some("Clear it in the editor's Test play to prove it."),
            Proof::Stored | Proof::Unplayable | Proof::Endless | Proof::Impossible => None,
        });
        let stars = level.stars().map(|stars| stars.map(|score| words::score(level, score)));
        let unreached = rating.and_then(|rating| rating.unreached_star.as_ref());
        let button =
            |label, tip: &str, message| look.button(label, message).small().wide().tip(tip);
        let edit = |label, tip, edit| button(label, tip, Message::Edit(edit));
        column![
            look.name(words::title(level), 15.0).bold(),
            row![
                button("Edit", "Enter", Message::OpenEditor(entry)).primary(),
                button("Play", "T", Message::Play(entry)),
                edit("Duplicate", "Ctrl+D", PackEdit::Duplicate(entry)),
            ]
            .spacing(4),
            row![
                edit(
                    "Start a chapter",
                    "Put a title before this level",
                    PackEdit::StartChapter(entry)
                ),
                edit("Take out", "Take it out of this pack (Delete)", PackEdit::Remove(entry)),
            ]
            .spacing(4),
            row![
                container(look.inked(proof, 12.5, ink)).width(Fill),
                difficulty.map(|difficulty| look.dim(difficulty.to_string()))
            ],
            advice.map(|advice| look.dim(advice)),
            stars.map(|stars| look.dim(format!("Stars at {}", stars.join(" · ")))),
            unreached.map(|problem| look.problem(&problem.sentence)),
        ]
        .spacing(5)
    }
}
