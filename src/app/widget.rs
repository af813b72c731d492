//! The few widgets that iced does not have.

mod clipped;
pub(super) mod decorated;
mod dragging;
pub(super) mod focus;
mod picture;
mod stage;

pub(super) use clipped::Clipped;
pub(super) use dragging::dragging;
pub(super) use stage::{Camera, Pointer, Stage, Touch};

use iced::advanced::text::{self, Text};
use iced::{Font, Size, alignment};

/// One line of text, however long.
fn one_line<T>(content: T, size: f32, font: Font) -> Text<T> {
    Text {
        content,
        bounds: Size::INFINITE,
        size: size.into(),
        line_height: text::LineHeight::default(),
        font,
        // Any other alignment would leave right-to-left text at the far end of the infinite width.
        align_x: text::Alignment::Default,
        align_y: alignment::Vertical::Top,
        shaping: text::Shaping::Auto,
        wrapping: text::Wrapping::None,
    }
}

type Paragraph = <iced::Renderer as text::Renderer>::Paragraph;

fn measure(content: &str, size: f32, font: Font) -> Size {
    use text::Paragraph as _;
    Paragraph::with_text(one_line(content, size, font)).min_bounds()
}
