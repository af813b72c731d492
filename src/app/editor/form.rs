//! Every field of the level. A bad value stays in its field, with the reason under it.

use iced::widget::tooltip::Position;
use iced::widget::{Column, Id, TextInput, column, container, row};
use iced::{Center, Element};

use super::{Editor, Message};
use crate::app::controls::Tone;
use crate::app::look::Look;
use crate::board::{Colour, Lattice, Piece};
use crate::design::{Edit, Field};
use crate::level::{BubbleRules, Rules};
use crate::picture::Art;

/// The strip shows the start of a longer queue; its letters are all in the field.
const LONGEST_STRIP: usize = 60;

fn set(field: Field, text: impl Into<String>) -> Message {
    Message::Apply(Edit::Set(field, text.into()))
}

impl Editor {
    pub(super) fn form<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let typed = |label, field, hint, tip| {
            self.entry(
                label,
                &[field],
                look.tipped(self.input(field, hint, look), tip, Position::Top),
                look,
            )
        };
        let chosen = |label, field: Field, options: &[(&str, &'static str)]| {
            let options = options.iter().map(|&(value, label)| (value.to_owned(), label));
            look.labelled(
                label,
                look.choice(options, field.get(self.level()), |value| set(field, value)),
            )
        };
        let on_off = [("true", "On"), ("false", "Off")];
        let size = row![
            self.input(Field::Width, "", look),
            look.dim("×"),
            self.input(Field::Height, "", look)
        ];
        let rules = match self.level().rules() {
            Rules::SameGame(_) => column![
                chosen("Grid", Field::Grid, &[("square", "Square"), ("hex", "Hex")]),
                chosen("Scoring", Field::Scoring, &[("(n-2)^2", "(n−2)²"), ("(n-1)^2", "(n−1)²")]),
                chosen("", Field::Scoring, &[("n(n-1)", "n(n−1)"), ("n", "n")]),
                typed("Smallest group", Field::MinGroup, "", "The fewest tiles that can be popped"),
                typed("Clear bonus", Field::ClearBonus, "", "The points for clearing the board"),
                chosen("Stuck penalty", Field::Penalty, &on_off),
            ],
            Rules::Bubble(rules) => column![
                typed("Shots", Field::Shots, "", "How many shots the player has"),
                typed(
                    "Ceiling drop",
                    Field::Descend,
                    "",
                    "It drops a row after this many shots; 0 is never"
                ),
                chosen("Swap", Field::Swap, &on_off),
                typed("Queue", Field::Queue, "Random", "The colours dealt, in turn and repeated"),
                queue(rules, look),
                rules.queue.is_empty().then(|| typed(
                    "Seed",
                    Field::Seed,
                    "",
                    "Fixes the random deal"
                )),
            ],
        };
        column![
            look.caption("Level"),
            typed("Title", Field::Title, "Untitled", "Shown on its card"),
            self.entry(
                "Size",
                &[Field::Width, Field::Height],
                size.spacing(6).align_y(Center).into(),
                look
            ),
            rules.spacing(6),
            typed("Stars", Field::Stars, "None", "The scores for one, two and three stars"),
            typed("Author", Field::Author, "", "Shown under the title"),
            typed("Note", Field::Note, "", "Shown to the player, above the board"),
        ]
        .spacing(6)
    }

    fn input<'a>(&self, field: Field, hint: &str, look: &Look) -> TextInput<'a, Message> {
        let text = self
            .typed
            .get(&field)
            .map_or_else(|| field.get(self.level()), |(text, _)| text.clone());
        look.field(hint, &text, move |text| Message::Type(field, text))
            .id(Id::from(format!("{field:?}")))
            .size(13.5)
            .padding([5, 10])
    }

    fn entry<'a>(
        &'a self,
        label: &'a str,
        fields: &[Field],
        control: Element<'a, Message>,
        look: &Look,
    ) -> Column<'a, Message> {
        let fault = fields.iter().find_map(|field| self.typed.get(field)?.1.as_deref());
        column![look.labelled(label, control), fault.map(|fault| look.problem(fault))].spacing(3)
    }
}

/// The queue as bubbles to click away, over the colours to add.
fn queue<'a>(rules: &BubbleRules, look: &'a Look) -> Column<'a, Message> {
    let letters: String = rules.queue.iter().map(|colour| colour.letter()).collect();
    let bubble = |colour, size, queue: String| {
        let picture =
            container(look.art(Art::Piece(Lattice::Bubble, Piece::Coloured(colour)), size))
                .padding(1);
        look.clickable(picture, set(Field::Queue, queue))
    };
    let dealt = rules.queue.iter().take(LONGEST_STRIP).enumerate().map(|(index, &colour)| {
        bubble(colour, 24.0, [&letters[..index], &letters[index + 1..]].concat())
            .tip("Remove")
            .into()
    });
    let added = Colour::ALL.iter().map(|&colour| {
        bubble(colour, 16.0, format!("{letters}{}", colour.letter()))
            .tone(Tone::Quiet)
            .tip(format!("Add {}", colour.name()))
            .into()
    });
    let more = rules
        .queue
        .len()
        .checked_sub(LONGEST_STRIP + 1)
        .map(|more| look.dim(format!("and {} more", more + 1)));
    let strip = (!letters.is_empty()).then(|| row(dealt).push(more).align_y(Center).wrap());
    column![strip, look.labelled("Add to queue", row(added))].spacing(4)
}
