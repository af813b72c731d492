//! A line of text in the window's typeface, or in the system's for a script that it lacks.

use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::{Database, FaceInfo, Source};
use cosmic_text::skrifa::raw::{FontRef, TableProvider};
use cosmic_text::{
    Attrs, AttrsList, CacheKeyFlags, Color, Family, FontSystem, LayoutGlyph, ShapeLine, Shaping,
    SwashCache, Weight, Wrap,
};
use parking_lot::Mutex;
use repop_core::text::{printable, shorten};
use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::{Point, Rgb};

/// The family name of Inter, which is built in.
pub const TYPEFACE: &str = "Inter Variable";

/// Adds Inter to `fonts`. It and each bold face are also listed as semibold, since text is set only
/// in a face that is listed at its very weight.
///
/// Upstream: <https://github.com/iced-rs/iced/issues/2613>
pub fn add_typeface(fonts: &mut Database) {
    let inter = fonts.load_font_source(Source::Binary(Arc::new(unhinted_inter())));
    let faces =
        fonts.faces().filter(|face| inter.contains(&face.id) || face.weight == Weight::BOLD);
    for face in faces.cloned().collect::<Vec<_>>() {
        fonts.push_face_info(FaceInfo { weight: Weight::SEMIBOLD, ..face });
    }
}

/// Inter has no hints. iced's software renderer would make some up, anew for each text that it paints,
/// in a third of a frame's time. None are made up for a font that claims its own, so this copy does.
///
/// Upstream: no report is known.
fn unhinted_inter() -> Vec<u8> {
    let mut font = damascene_fonts_inter::INTER_VARIABLE.to_vec();
    let limits = FontRef::new(&font).and_then(|font| font.maxp()).expect("Inter is a font");
    let table = limits.offset_data().as_bytes().as_ptr().addr() - font.as_ptr().addr();
    let field = limits.shape().max_size_of_instructions_byte_range().expect("Inter is TrueType");
    font[table..][field].copy_from_slice(&1_u16.to_be_bytes());
    font
}

/// Fonts, and the letters that have been drawn in them.
type Fonts = LazyLock<Mutex<(FontSystem, SwashCache)>>;

static BUILT_IN: Fonts = LazyLock::new(|| {
    with_typeface(FontSystem::new_with_locale_and_db("en".to_owned(), Database::new()))
});
/// Finding the system's fonts is slow, so it waits until a letter is missing.
static ALL: Fonts = LazyLock::new(|| with_typeface(FontSystem::new()));

fn with_typeface(mut fonts: FontSystem) -> Mutex<(FontSystem, SwashCache)> {
    add_typeface(fonts.db_mut());
    Mutex::new((fonts, SwashCache::new()))
}

pub(super) struct Words {
    glyphs: Vec<LayoutGlyph>,
    width: f32,
    fonts: &'static Fonts,
}

impl Words {
    /// Lays out `text` at `size` pixels.
    pub fn new(text: &str, size: f32, bold: bool) -> Self {
        let weight = if bold { Weight::SEMIBOLD } else { Weight::NORMAL };
        let style = Attrs::new().family(Family::Name(TYPEFACE)).weight(weight);
        let (text, style) = (
            printable(text),
            AttrsList::new(&style.cache_key_flags(CacheKeyFlags::DISABLE_HINTING)),
        );
        let set_in = |fonts: &'static Fonts| {
            let shaped = ShapeLine::new(&mut fonts.lock().0, &text, &style, Shaping::Advanced, 1);
            let line = shaped.layout(size, None, Wrap::None, None, None).swap_remove(0);
            Self { glyphs: line.glyphs, width: line.w, fonts }
        };
        let words = set_in(&BUILT_IN);
        if words.glyphs.iter().any(|glyph| glyph.glyph_id == 0) { set_in(&ALL) } else { words }
    }

    /// As much of `text` as fits in `width`, in the regular weight.
    pub fn fitted(text: &str, size: f32, width: f32) -> Self {
        let cut = |length| Self::new(&shorten(text, length), size, false);
        let lengths = Vec::from_iter(1..=text.chars().count());
        let whole = Some(cut(lengths.len())).filter(|words| words.width <= width);
        whole.unwrap_or_else(|| cut(lengths.partition_point(|&length| cut(length).width <= width)))
    }

    pub fn width(&self) -> f32 {
        self.width
    }

    /// Draws with the left end of the baseline `at` a pixel.
    pub fn draw(&self, at: Point, Rgb([red, green, blue]): Rgb, onto: &mut Pixmap) {
        let (fonts, letters) = &mut *self.fonts.lock();
        let (width, height) = (onto.width() as i32, onto.height() as i32);
        for glyph in self.glyphs.iter().map(|glyph| glyph.physical((at.x, at.y.round()), 1.0)) {
            letters.with_pixels(
                fonts,
                glyph.cache_key,
                Color::rgb(red, green, blue),
                |x, y, ink| {
                    let (x, y) = (glyph.x + x, glyph.y + y);
                    if (0..width).contains(&x) && (0..height).contains(&y) {
                        blend(ink, &mut onto.pixels_mut()[(y * width + x) as usize]);
                    }
                },
            );
        }
    }

    /// Draws a border this many pixels wide round each letter.
    pub fn outline(&self, at: Point, colour: Rgb, width: f32, onto: &mut Pixmap) {
        const STEPS: u8 = 16;
        for step in 0..STEPS {
            let (down, across) =
                (f32::from(step) / f32::from(STEPS) * std::f32::consts::TAU).sin_cos();
            self.draw(at + Point::new(across, down) * width, colour, onto);
        }
    }
}

fn blend(ink: Color, onto: &mut PremultipliedColorU8) {
    let alpha = u32::from(ink.a());
    let mix = |over: u8, under: u8| {
        ((u32::from(over) * alpha + u32::from(under) * (255 - alpha)) / 255) as u8
    };
    let (red, green, blue) =
        (mix(ink.r(), onto.red()), mix(ink.g(), onto.green()), mix(ink.b(), onto.blue()));
    *onto = PremultipliedColorU8::from_rgba(red, green, blue, mix(255, onto.alpha()))
        .expect("no colour passes the alpha");
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first byte of each letter, from the left.
    fn order(text: &str) -> Vec<usize> {
        let mut glyphs = Words::new(text, 20.0, false).glyphs;
        glyphs.sort_by(|a, b| a.x.total_cmp(&b.x));
        glyphs.iter().map(|glyph| glyph.start).collect()
    }

    #[test]
    fn right_to_left_text_runs_from_the_right_and_stays_within_its_width() {
        assert_eq!(order("אבג"), [4, 2, 0]);
        assert_eq!(order("ab אב"), [0, 1, 2, 5, 3]);
        let words = Words::new("שלום", 20.0, true);
        assert!(words.glyphs.iter().all(|glyph| glyph.x > -0.1 && glyph.x < words.width));
    }

    #[test]
    fn a_combining_mark_takes_no_room_and_long_text_is_cut() {
        let width = |text| Words::new(text, 20.0, false).width;
        assert_eq!(width("e\u{301}"), width("é"));
        assert!((80.0..=100.0).contains(&Words::fitted(&"wide ".repeat(40), 20.0, 100.0).width));
    }

    #[test]
    fn no_hints_are_made_up_for_inter() {
        use cosmic_text::skrifa::MetadataProvider;
        let has_hints = |font| FontRef::new(font).unwrap().outline_glyphs().prefer_interpreter();
        let ours = unhinted_inter();
        assert_eq!([damascene_fonts_inter::INTER_VARIABLE, &ours].map(has_hints), [false, true]);
    }
}
