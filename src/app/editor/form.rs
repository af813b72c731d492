//! Every field of the level. A bad value stays in its field, with the reason under it.

use iced::widget::tooltip::Position;
use iced::widget::{Column, Id, TextInput, column, container, row};
use iced::{Center, Element};

use super::{Editor, Message};
use crate::app::controls::Tone;
use crate::app::look::Look;
use crate::board::{Colour, Lattice, Piece};
use crate::design::{Edit, Property};
use crate::level::{Rule, Values};
use crate::picture::Art;

/// The strip shows the start of a longer queue; its letters are all in the field.
const LONGEST_STRIP: usize = 60;

fn set(field: Property, text: impl Into<String>) -> Message {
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
        let chosen = |rule: &'static Rule, options: &'static [(&str, &str)]| {
            let field = Property::Rule(rule);
            // Two to a line, as more would not fit beside the label.
            column(options.chunks(2).enumerate().map(|(line, options)| {
                let options = options.iter().map(|&(value, label)| (value.to_owned(), label));
                let choice =
                    look.choice(options, field.get(self.level()), |value| set(field, value));
                look.labelled(if line == 0 { rule.label } else { "" }, choice).into()
            }))
            .spacing(6)
        };
        let size = row![
            self.input(Property::Width, "", look),
            look.dim("×"),
            self.input(Property::Height, "", look)
        ];
        let rules = column(Property::rules(self.level()).map(|rule| {
            let field = Property::Rule(rule);
            Element::from(match rule.values {
                Values::Number(_) => typed(rule.label, field, "", rule.help),
                Values::Switch => chosen(rule, &[("true", "On"), ("false", "Off")]),
                Values::Choice(options) => chosen(rule, options),
                Values::Colours => {
                    let strip = queue(field, field.get(self.level()), look);
                    column![typed(rule.label, field, "Random", rule.help), strip].spacing(6)
                }
            })
        }));
        column![
            look.caption("Level"),
            typed("Title", Property::Title, "Untitled", "Shown on its card"),
            self.entry(
                "Size",
                &[Property::Width, Property::Height],
                size.spacing(6).align_y(Center).into(),
                look
            ),
            rules.spacing(6),
            typed("Stars", Property::Stars, "None", "The scores for one, two and three stars"),
            typed("Author", Property::Author, "", "Shown under the title"),
            typed("Note", Property::Note, "", "Shown to the player, above the board"),
        ]
        .spacing(6)
    }

    fn input<'a>(&self, field: Property, hint: &str, look: &Look) -> TextInput<'a, Message> {
        let text = self
            .typed
            .get(&field)
            .map_or_else(|| field.get(self.level()), |(text, _)| text.clone());
        look.field(hint, &text, move |text| Message::Type(field, text))
            .id(Id::from(field.to_string()))
            .size(13.5)
            .padding([5, 10])
    }

    fn entry<'a>(
        &'a self,
        label: &'a str,
        fields: &[Property],
        control: Element<'a, Message>,
        look: &Look,
    ) -> Column<'a, Message> {
        let fault = fields.iter().find_map(|field| self.typed.get(field)?.1.as_deref());
        column![look.labelled(label, control), fault.map(|fault| look.problem(fault))].spacing(3)
    }
}

/// The queue as bubbles to click away, over the colours to add.
fn queue(field: Property, letters: String, look: &Look) -> Column<'_, Message> {
    let bubble = |colour, size, queue: String| {
        let picture =
            container(look.art(Art::Piece(Lattice::Bubble, Piece::Coloured(colour)), size))
                .padding(1);
        look.clickable(picture, set(field, queue))
    };
    let dealt =
        letters.chars().filter_map(Colour::from_letter).take(LONGEST_STRIP).enumerate().map(
            |(index, colour)| {
                bubble(colour, 24.0, [&letters[..index], &letters[index + 1..]].concat())
                    .tip("Remove")
                    .into()
            },
        );
    let added = Colour::ALL.iter().map(|&colour| {
        bubble(colour, 16.0, format!("{letters}{}", colour.letter()))
            .tone(Tone::Quiet)
            .tip(format!("Add {}", colour.name()))
            .into()
    });
    let more = letters
        .len()
        .checked_sub(LONGEST_STRIP + 1)
        .map(|more| look.dim(format!("and {} more", more + 1)));
    let strip = (!letters.is_empty()).then(|| row(dealt).push(more).align_y(Center).wrap());
    column![strip, look.labelled("Add to queue", row(added))].spacing(4)
}
