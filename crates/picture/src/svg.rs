//! Colours and outlines as the web spells them.

use tiny_skia::{Path, PathSegment};

use super::Rgb;

/// An outline's numbers are in thousandths of a cell.
pub const CELL: f32 = 1000.0;

/// A colour as `#rrggbb`.
pub fn colour(Rgb([red, green, blue]): Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Converts a length in cells to the units of an outline.
pub fn length(cells: f32) -> i32 {
    (cells * CELL).round() as i32
}

/// The `d` of an SVG path.
pub fn path(path: &Path) -> String {
    let spell = |segment| {
        let (command, points) = match segment {
            PathSegment::MoveTo(to) => ('M', vec![to]),
            PathSegment::LineTo(to) => ('L', vec![to]),
            PathSegment::QuadTo(control, to) => ('Q', vec![control, to]),
            PathSegment::CubicTo(first, second, to) => ('C', vec![first, second, to]),
            PathSegment::Close => ('Z', Vec::new()),
        };
        let numbers = points.iter().map(|point| format!("{} {}", length(point.x), length(point.y)));
        format!("{command}{}", numbers.collect::<Vec<_>>().join(" "))
    };
    path.segments().map(spell).collect()
}
