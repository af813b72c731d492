//! Every field of the level. A bad value stays in its field, with the reason under it.

use iced::widget::tooltip::Position;
use iced::widget::{Column, Id, Row, TextInput, column, container, row, space};
use iced::{Center, Element, Fill};
use repop_core::board::{Colour, Lattice, Piece};
use repop_core::level::{Game, Rule, RuleSet, Values};
use repop_data::design::{Anchor, Property, Side, star_fields, with_star};
use repop_picture::Art;

use super::{Editor, Message};
use crate::app::look::Look;
use crate::app::words;

/// The strip shows the start of a longer queue; its letters are all in the field.
const LONGEST_STRIP: usize = 60;

pub(super) fn set(field: Property, text: impl Into<String>) -> Message {
    Message::Choose(field, text.into())
}

impl Editor {
    pub(super) fn form<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let typed = |label, field, hint, tip| {
            let input = look.tipped(self.input(field, hint, look), tip, Position::Top);
            self.entry(label, &[field], input, look)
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
        let sides = [Property::Width, Property::Height];
        let [width, height] = sides.map(|side| self.input(side, "", look));
        let size = row![width, look.dim("×"), height].spacing(6).align_y(Center);
        let option = |rule: &'static Rule| {
            let field = Property::Rule(rule);
            Element::from(match rule.values {
                Values::Number(_) | Values::NumberOrZero(_) => {
                    typed(rule.label, field, "", rule.help)
                }
                Values::Points | Values::Quotas => typed(rule.label, field, "None", rule.help),
                Values::Switch => chosen(rule, &[("true", "On"), ("false", "Off")]),
                Values::Choice(options) => chosen(rule, options),
                Values::Colours => {
                    let strip = queue(field, field.get(self.level()), look);
                    column![typed(rule.label, field, "Random", rule.help), strip].spacing(6)
                }
            })
        };
        let level = self.level();
        let rules = if level.game() == Game::SameGame {
            let (limit, others): (Vec<_>, Vec<_>) =
                Property::rules(level).partition(|rule| rule.key == "moves");
            let label = if self.shows_options { "Hide the options" } else { "Show every option" };
            column![
                look.caption("Rules"),
                look.rule_sets(RuleSet::of(level.rules()), Message::RuleSet)
            ]
            .extend(limit.into_iter().map(option))
            .push(self.goal(look))
            .push(look.link(label, Message::ShowOptions))
            .extend(others.into_iter().filter(|_| self.shows_options).map(option))
        } else {
            column(Property::rules(level).map(option)).push(self.goal(look))
        };
        column![
            look.caption("Level"),
            typed("Title", Property::Title, "Untitled", "Shown on its card"),
            self.entry("Size", &sides, size.into(), look),
            look.labelled("Resize keeps", self.anchors(look)),
            typed("Author", Property::Author, "", "Shown under the title"),
            self.note_field(look),
            self.stars(look),
            rules.spacing(6),
        ]
        .spacing(6)
    }

    /// The nine parts of the board, of which one stays in place when its size changes.
    fn anchors<'a>(&self, look: &'a Look) -> Row<'a, Message> {
        let name = |Anchor { across, upright }| {
            let upright = ["Top", "Middle", "Bottom"][upright as usize];
            format!("{upright} {}", ["left", "centre", "right"][across as usize])
        };
        let part = |anchor| {
            let ink = if anchor == self.anchor { look.palette.accent } else { look.palette.line };
            let square = container(space()).width(14).height(9).style(look.surface(ink, 2.0));
            let button = look.clickable(square.id(name(anchor)), Message::Anchor(anchor));
            button.padding(1.5).tip(name(anchor)).into()
        };
        let line = |upright| row(Side::ALL.map(|across| part(Anchor { across, upright }))).into();
        let words = look.text(name(self.anchor)).size(13);
        row![column(Side::ALL.map(line)), words].spacing(10).align_y(Center)
    }

    /// A field for each star. Together they are the one text of [`Property::Stars`].
    fn stars<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let level = self.level();
        let scores = star_fields(&self.typing.text(Property::Stars, level));
        let star = |star: usize| {
            let all = scores.clone();
            let typed = move |text| Message::Type(Property::Stars, with_star(&all, star, text));
            let field = look.field("None", &scores[star], typed).on_submit(Message::Entered);
            let field = field.id(format!("star {}", star + 1)).size(13.5).padding([5, 8]);
            let score = level.par().and(level.stars()).map(|it| words::score(level, it[star]));
            let stars = row((0..=star).map(|_| look.star(true, 12.0)));
            let stars = row![stars, score.map(|score| look.dim(score).size(11))].spacing(4);
            column![stars.height(15).align_y(Center), field].spacing(2).width(Fill).into()
        };
        let refusal = self.typing.refusal(Property::Stars).map(|it| look.problem(it.to_string()));
        column![row((0..3).map(star)).spacing(6), refusal].spacing(3)
    }

    fn note_field<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let note = look.text_area("Shown to the player".into(), &self.note, Message::Note);
        let refusal = self.typing.refusal(Property::Note).map(|it| look.problem(it.to_string()));
        column![look.labelled("Note", note), refusal].spacing(3)
    }

    pub(super) fn input<'a>(
        &self,
        field: Property,
        hint: &str,
        look: &Look,
    ) -> TextInput<'a, Message> {
        let text = self.typing.text(field, self.level());
        look.field(hint, &text, move |text| Message::Type(field, text))
            .on_submit(Message::Entered)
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
        let refusal = fields.iter().find_map(|&field| self.typing.refusal(field));
        column![look.labelled(label, control), refusal.map(|it| look.problem(it.to_string()))]
            .spacing(3)
    }
}

/// Buttons that add a colour and, below them so that they never move, the queue's bubbles.
fn queue(field: Property, letters: String, look: &Look) -> Column<'_, Message> {
    let bubble = |colour, size, queue: String| {
        let picture = look.art(Art::Piece(Lattice::Bubble, Piece::Coloured(colour)), size);
        look.clickable(container(picture).padding(1), set(field, queue))
    };
    let colours = letters.chars().filter_map(Colour::from_letter).take(LONGEST_STRIP);
    let dealt = colours.enumerate().map(|(index, colour)| {
        let without = [&letters[..index], &letters[index + 1..]].concat();
        bubble(colour, 24.0, without).tip("Remove").into()
    });
    let added = Colour::ALL.iter().map(|&colour| {
        let with = format!("{letters}{}", colour.letter());
        bubble(colour, 16.0, with).tip(format!("Add {}", colour.name())).into()
    });
    let hidden = letters.len().saturating_sub(LONGEST_STRIP);
    let more = (hidden > 0).then(|| look.dim(format!("and {hidden} more")));
    let strip = (!letters.is_empty()).then(|| row(dealt).push(more).align_y(Center).wrap());
    column![look.labelled("Add to queue", row(added)), strip].spacing(4)
}
