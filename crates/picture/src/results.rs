//! A contest's table as a PNG, to post.

use repop_core::scoreboard::{Content, Scoreboard};
use repop_core::text::{excerpt, grouped};
use tiny_skia::Pixmap;

use super::lettering::Words;
use super::raster::blank;
use super::sprite::paint;
use super::{Palette, Point, Rgb};

const PALETTE: Palette = Palette::DARK;
/// The most rows drawn. A chat would shrink a longer table until it was unreadable.
const MOST_ROWS: usize = 50;

// In pixels.
const MARGIN: f32 = 40.0;
const GUTTER: f32 = 36.0;
const ROW: f32 = 46.0;
const TYPE: f32 = 22.0;
/// The room for the contest's name and the table's title.
const HEAD: f32 = 124.0;

/// The first rows of `board`, under the contest's `name`.
pub fn results_png(name: &str, board: &Scoreboard) -> Vec<u8> {
    let headings = board.headings();
    let shown = std::iter::once(&headings).chain(board.rows.iter().take(MOST_ROWS));
    let styled = |row: usize, text: &str, content| match (row, content) {
        (0, _) => (Words::new(text, 0.8 * TYPE, false), PALETTE.dim),
        (_, Content::Merit) => (Words::new(text, TYPE, true), PALETTE.text),
        (_, Content::Words) => (Words::new(text, TYPE, false), PALETTE.text),
        (_, Content::Number) => (Words::new(text, TYPE, false), PALETTE.dim),
        (_, Content::Remarks) => (Words::new(text, 0.8 * TYPE, false), PALETTE.warning),
    };
    let contents = || board.columns.iter().map(|&(_, content)| content);
    let styled_row = |(row, cells): (usize, &Vec<String>)| {
        cells.iter().zip(contents()).map(|(text, content)| styled(row, text, content)).collect()
    };
    let grid: Vec<Vec<(Words, Rgb)>> = shown.enumerate().map(styled_row).collect();
    let widest = |col: usize| grid.iter().map(|cells| cells[col].0.width()).fold(0.0, f32::max);
    let widths: Vec<f32> = (0..headings.len()).map(widest).collect();
    let (name, title) =
        (Words::new(&excerpt(name), 1.5 * TYPE, true), Words::new(&board.title, TYPE, false));
    let hidden = board.rows.len().saturating_sub(MOST_ROWS);

    let table = widths.iter().map(|width| width + GUTTER).sum::<f32>() - GUTTER;
    let width = table.max(name.width()).max(title.width()) + 2.0 * MARGIN;
    let lines = grid.len() + usize::from(hidden > 0);
    let height = HEAD + lines as f32 * ROW + MARGIN / 2.0;
    let mut pixmap = blank(width as u32, height as u32, PALETTE.panel);
    name.draw(Point::new(MARGIN, 0.52 * HEAD), PALETTE.text, &mut pixmap);
    title.draw(Point::new(MARGIN, 0.84 * HEAD), PALETTE.accent, &mut pixmap);

    let baseline = |row: usize| HEAD + (row as f32 + 0.67) * ROW;
    for (row, cells) in grid.iter().enumerate() {
        if row % 2 == 1 {
            stripe(HEAD + row as f32 * ROW, &mut pixmap);
        }
        let mut left = MARGIN;
        for (((words, colour), width), content) in cells.iter().zip(&widths).zip(contents()) {
            let indent = if content.is_number() { width - words.width() } else { 0.0 };
            words.draw(Point::new(left + indent, baseline(row)), *colour, &mut pixmap);
            left += width + GUTTER;
        }
    }
    if hidden > 0 {
        let more = Words::new(&format!("and {} more", grouped(hidden as i64)), 0.8 * TYPE, false);
        more.draw(Point::new(MARGIN, baseline(grid.len())), PALETTE.dim, &mut pixmap);
    }
    super::to_png(&pixmap)
}

fn stripe(top: f32, onto: &mut Pixmap) {
    let rect = tiny_skia::Rect::from_xywh(MARGIN / 2.0, top, onto.width() as f32 - MARGIN, ROW);
    let rect = rect.expect("the picture is wider than its margins");
    onto.fill_rect(rect, &paint(PALETTE.raised), tiny_skia::Transform::identity(), None);
}
