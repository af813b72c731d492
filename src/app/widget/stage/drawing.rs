//! Hands a stage's scene to the renderer.

use std::mem::take;
use std::time::Instant;

use iced::advanced::text::Renderer as _;
use iced::advanced::{Renderer as _, renderer};
use iced::{Rectangle, Renderer, Size, Vector, border};
use repop_core::plane::Point;
use repop_picture::{Label, Placement, Rgb, Scene, Slab};

use super::Stage;
use crate::app::look::{BOLD, REGULAR, colour};
use crate::app::widget::{measure, one_line};
use crate::app::workarounds::Strips;

impl<Message> Stage<'_, Message> {
    pub(super) fn draw_scene(
        &self,
        renderer: &mut Renderer,
        bounds: Rectangle,
        strips: &mut Strips,
    ) {
        let mut scene = (self.scene)(Instant::now()).view(&self.look.palette);
        let (frames, labels) = (take(&mut scene.frames), take(&mut scene.labels));
        let placement = self.placement(bounds, self.camera);
        let overhang = if scene.scroll.is_some() { 0.1 } else { placement.unit / 4.0 };
        let covered = self.covered(placement).expand(overhang);
        let covered = covered.intersection(&bounds).unwrap_or(bounds);
        // Strips are cut to size, and paint faster where the layer leaves them whole.
        let spare = if matches!(renderer, Renderer::Secondary(_)) { 1.0 } else { 0.0 };
        renderer.with_layer(covered.expand(spare), |renderer| match renderer {
            Renderer::Primary(_) => self.stamp_sprites(renderer, &scene, placement, covered),
            Renderer::Secondary(_) => {
                self.stamp_strips(renderer, &scene, placement, covered, strips)
            }
        });
        self.draw_bars(renderer, bounds, placement);
        // Within a layer, rectangles are always behind pictures.
        let margin = bounds.expand(if frames.is_empty() { 10.0 } else { 0.0 });
        renderer.with_layer(margin, |renderer| {
            frames.iter().for_each(|slab| self.fill(renderer, placement, slab));
            labels.iter().for_each(|label| self.write(renderer, placement, label, margin));
        });
    }

    /// For a GPU, which keeps the sprites and so needs no pixels sent with each frame.
    fn stamp_sprites(
        &self,
        renderer: &mut Renderer,
        scene: &Scene,
        at: Placement,
        clip: Rectangle,
    ) {
        let in_sight = (clip * self.look.scale).expand(at.unit);
        scene.slabs.iter().for_each(|slab| self.fill(renderer, at, slab));
        for sprite in &scene.sprites {
            let centre = at.of(sprite.centre);
            if in_sight.contains(iced::Point::new(centre.x, centre.y)) {
                let stamp = self.look.stamp_of(sprite.art, at.size(sprite));
                let corner = at.corner(sprite, stamp.width, stamp.height);
                self.look.put(renderer, stamp, corner, sprite.opacity, clip);
            }
        }
    }

    /// For the software renderer.
    fn stamp_strips(
        &self,
        renderer: &mut Renderer,
        scene: &Scene,
        at: Placement,
        clip: Rectangle,
        strips: &mut Strips,
    ) {
        let Some(real) = (clip * self.look.scale).snap() else { return };
        let mut corner = Point::new(real.x as f32, real.y as f32);
        for strip in strips.of(&self.look.picture_of(scene, at, real)) {
            self.look.put(renderer, strip.clone(), corner, 1.0, clip);
            corner.x += strip.width as f32;
        }
    }

    fn fill(&self, renderer: &mut Renderer, placement: Placement, slab: &Slab) {
        let (corner, size) = (placement.of(slab.rect.corner), slab.rect.size * placement.unit);
        let [x, y, width, height] =
            [corner.x, corner.y, size.x.max(1.0), size.y.max(1.0)].map(f32::round);
        let bounds = Rectangle { x, y, width, height } * (1.0 / self.look.scale);
        quad(renderer, bounds, slab.radius * placement.unit / self.look.scale, slab.colour);
    }

    fn write(
        &self,
        renderer: &mut Renderer,
        placement: Placement,
        label: &Label,
        within: Rectangle,
    ) {
        let (palette, at) = (self.look.palette, placement.of(label.at) * (1.0 / self.look.scale));
        // A name is nudged into sight only while the thing that it names is there.
        if !label.pill && !within.contains(iced::Point::new(at.x, at.y)) {
            return;
        }
        let (size, font, ink) =
            if label.pill { (13.0, BOLD, palette.panel) } else { (11.0, REGULAR, palette.dim) };
        let words = measure(&label.text, size, font);
        let room = if label.pill { words.expand(Size::new(22.0, 10.0)) } else { words };
        let x = (at.x - room.width / 2.0).min(within.x + within.width - room.width).max(within.x);
        let y = if label.pill { at.y - room.height - 2.0 } else { at.y + 3.0 };
        let y = y.min(within.y + within.height - room.height).max(within.y);
        let bounds = Rectangle::new(iced::Point::new(x.round(), y.round()), room);
        if label.pill {
            quad(renderer, bounds, room.height / 2.0, palette.text);
        }
        let text = iced::advanced::Text {
            bounds: words.expand(Size::new(2.0, 0.0)),
            ..one_line(label.text.clone(), size, font)
        };
        let corner = bounds.center() - Vector::new(words.width / 2.0, words.height / 2.0);
        renderer.fill_text(text, corner, colour(ink), bounds.expand(2.0));
    }
}

pub(super) fn quad(renderer: &mut Renderer, bounds: Rectangle, radius: f32, fill: Rgb) {
    let quad = renderer::Quad { bounds, border: border::rounded(radius), ..Default::default() };
    renderer.fill_quad(quad, colour(fill));
}
