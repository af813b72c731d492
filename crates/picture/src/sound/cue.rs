//! Which sounds a move makes, and when.

use std::time::Duration;

use repop_core::event::Event;
use repop_core::game::{Outcome, State};
use repop_core::play::winner;

use crate::Motion;

/// Between sounds that one impact sets off, so that each is heard.
const BEAT: Duration = Duration::from_millis(70);
/// Between the last move coming to rest and the tune for the ending.
const PAUSE: Duration = Duration::from_millis(200);

/// Something to hear. The numbers are counts of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// A group or a match pops.
    Pop(usize),
    /// A bubble is fired.
    Shoot,
    /// A shot meets a wall.
    Bounce,
    /// A shot that pops nothing has landed.
    Stick,
    /// The held bubbles change places.
    Swap,
    /// A bomb goes off.
    Blast,
    /// A crate breaks.
    Break,
    /// Ice thaws.
    Thaw,
    /// Floaters fall.
    Drop(usize),
    /// Gems are collected.
    Collect(usize),
    /// A group leaves a bomb.
    Earn,
    /// New tiles land.
    Refill,
    /// A quota is met, and others are not.
    Quota,
    /// The ceiling or a new row comes down.
    Lower,
    /// A move is taken back.
    Undo,
    /// The game is won.
    Win,
    /// The game is lost.
    Lose,
}

/// A delay, and the cue to play after it.
pub type Timed = (Duration, Cue);

/// The sounds of `motion`, timed for an animation `pace` times as long as usual (0 for none). A
/// two-player game sounds lost only if the player in the `computer` seat wins it.
pub fn of_move(motion: &Motion, pace: f32, computer: Option<usize>) -> Vec<Timed> {
    let Motion { before, after, effects, .. } = motion;
    let [lands, settles] = [motion.lands_at(), motion.settles_at()].map(|at| at.mul_f32(pace));
    let (start, collects) = match motion.event {
        Event::Swap => return vec![(Duration::ZERO, Cue::Swap)],
        Event::Shoot(_) => (Some(Cue::Shoot), lands),
        // Gems leave by the floor, once they have fallen.
        Event::Pop(_) => (None, settles),
        _ => unreachable!(),
    };
    let matched = effects.popped().len() - effects.blasted().len();
    let (dropped, gems) = (effects.dropped().len(), effects.collected().len());
    let is_lower = !effects.pushed().is_empty() || after.depth() < before.depth();
    let is_bomb_earned = motion.earned_bomb().is_some();
    let is_refilled = effects.added().len() > usize::from(is_bomb_earned);
    let unmet = |state: &State| state.quotas_left().map(|left| left.iter().count());
    let cues = [
        (Duration::ZERO, start),
        (lands, Some(if matched > 0 { Cue::Pop(matched) } else { Cue::Stick })),
        (lands, (!effects.blasted().is_empty()).then_some(Cue::Blast)),
        (lands, (!effects.broken().is_empty()).then_some(Cue::Break)),
        (lands + BEAT, (!effects.thawed().is_empty()).then_some(Cue::Thaw)),
        (lands + 2 * BEAT, (dropped > 0).then_some(Cue::Drop(dropped))),
        (collects + BEAT, (gems > 0).then_some(Cue::Collect(gems))),
        (lands + BEAT, is_lower.then_some(Cue::Lower)),
        (lands + 2 * BEAT, is_bomb_earned.then_some(Cue::Earn)),
        (settles, is_refilled.then_some(Cue::Refill)),
        (settles + BEAT, (unmet(after) < unmet(before) && after.has_moves()).then_some(Cue::Quota)),
        (settles + PAUSE, ending(motion, computer)),
    ];
    let bounces = motion.bounces().into_iter().filter(|_| pace > 0.0);
    let bounces = bounces.map(|at| (at.mul_f32(pace), Cue::Bounce));
    cues.into_iter().filter_map(|(at, cue)| Some((at, cue?))).chain(bounces).collect()
}

fn ending(motion: &Motion, computer: Option<usize>) -> Option<Cue> {
    let is_won = match (motion.after.outcome(), motion.after.scores()) {
        (Outcome::Playing, _) => return None,
        (outcome, [_]) => outcome == Outcome::Cleared || motion.after.is_endless(),
        (_, scores) => computer.is_none_or(|seat| winner(scores) != Some(seat)),
    };
    Some(if is_won { Cue::Win } else { Cue::Lose })
}
