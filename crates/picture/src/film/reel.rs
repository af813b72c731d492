//! Encodes frames as a small GIF: one table of colours, and only the pixels that change.

use std::collections::HashMap;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use repop_core::board::{Colour, Piece};
use tiny_skia::Pixmap;

use crate::{Palette, Rgb};

const UNCHANGED: u8 = 0;
const IN_MEMORY: &str = "writing into memory cannot fail";

pub(super) struct Reel {
    encoder: Encoder<Vec<u8>>,
    colours: Vec<Rgb>,
    nearest: HashMap<[u8; 3], u8>,
    shown: Pixmap,
    /// The newest frame, whose time on screen may still grow.
    pending: Frame<'static>,
}

/// Every colour that is drawn, with a few steps towards those it borders, for smooth edges.
/// Few steps make long runs of one colour, which compress well.
fn colours(palette: &Palette) -> Vec<Rgb> {
    let mut colours = vec![palette.panel, palette.panel, palette.background, palette.raised];
    let metal = palette.line.mix(palette.dim, 0.3);
    colours.extend([palette.line, palette.socket(), Rgb::WHITE, metal]);
    let pieces = Colour::ALL.iter().map(|&colour| Rgb::from(colour));
    let specials = [Piece::Stone, Piece::Bomb, Piece::Gem, Piece::Crate, Piece::Ice(Colour::Red)];
    let specials = specials.map(Rgb::from);
    for special in specials {
        colours.extend([0.18, 0.45, 0.85].map(|share| special.mix(Rgb::WHITE, share)));
    }
    for piece in pieces.chain(specials) {
        colours.extend([0.0, 0.3, 0.58].map(|share| piece.mix(Rgb::BLACK, share)));
        colours.push(piece.mix(palette.background, 0.65));
    }
    for ink in [palette.text, palette.dim, palette.good, palette.warning, palette.bad] {
        colours.extend([0.0, 0.25, 0.5, 0.75].map(|share| ink.mix(palette.panel, share)));
    }
    colours
}

impl Reel {
    pub fn new(first: Pixmap, palette: &Palette) -> Self {
        let colours = colours(palette);
        let table: Vec<u8> = colours.iter().flat_map(|colour| colour.0).collect();
        let (width, height) = (first.width() as u16, first.height() as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &table).expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        let mut shown = first.clone();
        shown.fill(tiny_skia::Color::TRANSPARENT);
        let mut reel =
            Self { encoder, colours, nearest: HashMap::new(), shown, pending: Frame::default() };
        reel.pending = reel.change_to(first).expect("a picture differs from nothing");
        reel
    }

    /// Keeps the newest frame on screen for this many more hundredths of a second.
    pub fn hold(&mut self, hundredths: u16) {
        self.pending.delay = self.pending.delay.saturating_add(hundredths);
    }

    pub fn show(&mut self, picture: Pixmap, hundredths: u16) {
        if let Some(frame) = self.change_to(picture) {
            let done = std::mem::replace(&mut self.pending, frame);
            self.encoder.write_frame(&done).expect(IN_MEMORY);
        }
        self.hold(hundredths);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.encoder.write_frame(&self.pending).expect(IN_MEMORY);
        self.encoder.into_inner().expect(IN_MEMORY)
    }

    /// The rows that differ from the picture on screen, if any do.
    fn change_to(&mut self, picture: Pixmap) -> Option<Frame<'static>> {
        let old = std::mem::replace(&mut self.shown, picture.clone());
        let width = picture.width() as usize;
        let rows = || old.pixels().chunks(width).zip(picture.pixels().chunks(width));
        let top = rows().position(|(old, new)| old != new)?;
        let height = rows().rposition(|(old, new)| old != new)? + 1 - top;
        let mut buffer = Vec::with_capacity(width * height);
        let mut last = None;
        for (old, new) in rows().skip(top).take(height).flat_map(|(old, new)| old.iter().zip(new)) {
            buffer.push(match last {
                _ if old == new => UNCHANGED,
                Some((pixel, index)) if pixel == new => index,
                _ => last.insert((new, self.index([new.red(), new.green(), new.blue()]))).1,
            });
        }
        Some(Frame {
            top: top as u16,
            width: width as u16,
            height: height as u16,
            buffer: buffer.into(),
            transparent: Some(UNCHANGED),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        })
    }

    fn index(&mut self, pixel: [u8; 3]) -> u8 {
        *self.nearest.entry(pixel).or_insert_with(|| {
            let distance = |&index: &usize| -> u32 {
                let channels = self.colours[index].0.into_iter().zip(pixel);
                channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            (1..self.colours.len()).min_by_key(distance).map_or(UNCHANGED, |index| index as u8)
        })
    }
}
