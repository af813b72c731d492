//! Fingers on a [`Stage`]: one stands in for the pointer, and two zoom and pan.

use iced::touch::{Event, Finger};
use iced::{Point, Rectangle, mouse};

use super::{Camera, Pointer, Stage};

/// What one finger does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Touch {
    /// The finger presses as it comes down.
    Draws,
    /// The finger hovers while it is down, which previews the move, and presses as it lifts.
    /// Lifting it outside the stage cancels the move.
    Aims,
}

#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<(Finger, Point)>,
    /// The camera and the two fingers when the second came down. It lasts until all have lifted.
    pinch: Option<(Camera, [Point; 2])>,
}

fn middle([one, other]: [Point; 2]) -> Point {
    one + (other - one) * 0.5
}

impl<Message> Stage<'_, Message> {
    pub(super) fn touched(
        &self,
        fingers: &mut Fingers,
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Vec<Pointer> {
        let (Event::FingerPressed { id, position }
        | Event::FingerMoved { id, position }
        | Event::FingerLifted { id, position }
        | Event::FingerLost { id, position }) = *event;
        let at = self.in_scene(self.placement(bounds, self.camera), position);
        let pressed = Pointer::Pressed { at, secondary: false };
        let known = fingers.down.iter().position(|&(finger, _)| finger == id);

        match (event, known) {
            // The cursor is away when something lies over the stage.
            (Event::FingerPressed { .. }, None)
                if bounds.contains(position) && cursor.is_over(bounds) =>
            {
                fingers.down.push((id, position));
                match (&fingers.down[..], self.touch) {
                    ([_], Touch::Draws) => vec![Pointer::Moved(at), pressed],
                    ([_], Touch::Aims) => vec![Pointer::Moved(at)],
                    ([(_, first), (_, second), ..], _) => {
                        fingers.pinch = Some((self.camera, [*first, *second]));
                        vec![Pointer::Released, Pointer::Left]
                    }
                    ([], _) => Vec::new(),
                }
            }
            (Event::FingerMoved { .. }, Some(index)) => {
                fingers.down[index].1 = position;
                match (fingers.pinch, &fingers.down[..]) {
                    (None, _) => vec![Pointer::Moved(at)],
                    (Some((camera, began)), &[(_, first), (_, second)]) => {
                        let spread =
                            first.distance(second).max(1.0) / began[0].distance(began[1]).max(1.0);
                        let (from, to) = (middle(began), middle([first, second]));
                        let steps = spread.log(Camera::STEP);
                        vec![Pointer::Looked(self.moved(camera, bounds, steps, from, to))]
                    }
                    (Some(_), _) => Vec::new(),
                }
            }
            (Event::FingerLifted { .. } | Event::FingerLost { .. }, Some(index)) => {
                fingers.down.remove(index);
                let is_tap = fingers.pinch.is_none() && matches!(event, Event::FingerLifted { .. });
                fingers.pinch = fingers.pinch.filter(|_| !fingers.down.is_empty());
                let acts = is_tap && self.touch == Touch::Aims && bounds.contains(position);
                let tap = acts.then_some(pressed).into_iter();
                tap.chain([Pointer::Released, Pointer::Left]).collect()
            }
            _ => Vec::new(),
        }
    }
}
