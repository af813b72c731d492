//! What each cue sounds like: a few short tones, tuned to one scale so that any of them go together.

use std::f32::consts::TAU;

use super::Cue;

/// A tone swells for this many seconds, since one that starts at once clicks.
const ATTACK: f32 = 0.003;
/// The pentatonic scale of C, in semitones.
const SCALE: [usize; 5] = [0, 2, 4, 7, 9];
const MIDDLE_C: f32 = 261.63;
/// The highest step of the scale for a pop. Any higher would be shrill.
const HIGHEST_STEP: usize = 11;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    wave: Wave,
    /// In hertz, at its start and at its end.
    pitch: (f32, f32),
    /// In seconds, as is `length`.
    pub delay: f32,
    pub length: f32,
    gain: f32,
}

#[derive(Clone, Copy, Debug)]
enum Wave {
    Sine,
    /// A sine with overtones that die away sooner.
    Bell,
    /// A hiss or a rumble, up to about its pitch.
    Noise,
}

impl Tone {
    fn new(wave: Wave, pitch: f32, length: f32, gain: f32) -> Self {
        Self { wave, pitch: (pitch, pitch), delay: 0.0, length, gain }
    }

    fn gliding_to(self, pitch: f32) -> Self {
        Self { pitch: (self.pitch.0, pitch), ..self }
    }

    pub fn scaled(self, gain: f32) -> Self {
        Self { gain: self.gain * gain, ..self }
    }

    fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// The tone's value, `age` seconds after it began.
    pub fn sample(&self, age: f32) -> f32 {
        if !(0.0..self.length).contains(&age) {
            return 0.0;
        }
        let (share, (from, to)) = (age / self.length, self.pitch);
        let cycles = age * (from + (to - from) * share / 2.0);
        let (sine, left) = (|overtone: f32| (TAU * overtone * cycles).sin(), 1.0 - share);
        let wave = match self.wave {
            Wave::Sine => sine(1.0),
            Wave::Bell => 0.7 * sine(1.0) + left * (0.2 * sine(2.0) + left * 0.1 * sine(4.0)),
            Wave::Noise => noise(2.0 * cycles),
        };
        self.gain * (age / ATTACK).min(1.0) * left.powi(3) * wave
    }
}

/// A line through a random value at each whole number.
fn noise(at: f32) -> f32 {
    let value = |place: f32| 2.0 * fastrand::Rng::with_seed(place as u64).f32() - 1.0;
    value(at) + (value(at + 1.0) - value(at)) * at.fract()
}

/// The pitch so many steps up the scale from middle C.
fn note(step: usize) -> f32 {
    let semitones = 12 * (step / SCALE.len()) + SCALE[step % SCALE.len()];
    MIDDLE_C * (semitones as f32 / 12.0).exp2()
}

/// Bells on these `steps` of the scale, `gap` seconds apart.
fn run(steps: impl IntoIterator<Item = usize>, gap: f32, length: f32, gain: f32) -> Vec<Tone> {
    let bell =
        |(index, step)| Tone::new(Wave::Bell, note(step), length, gain).after(index as f32 * gap);
    steps.into_iter().enumerate().map(bell).collect()
}

impl Cue {
    pub(super) fn tones(self) -> Vec<Tone> {
        let sine =
            |from, to, length, gain| Tone::new(Wave::Sine, from, length, gain).gliding_to(to);
        let noise = |pitch, length, gain| Tone::new(Wave::Noise, pitch, length, gain);
        match self {
            Self::Pop(pieces) => {
                // Half as many pieces again is about a step higher, and each doubling adds a bell.
                let step = ((2.0 * (pieces.max(2) as f32).log2()) as usize).min(HIGHEST_STEP);
                let bells = (pieces / 2).max(1).ilog2().min(4) as usize;
                let mut tones = run((1..=bells).map(|bell| step + bell), 0.045, 0.3, 0.2);
                tones.push(sine(note(step), 2.0 * note(step), 0.13, 0.42));
                tones
            }
            Self::Shoot => vec![sine(520.0, 180.0, 0.12, 0.3), noise(2500.0, 0.06, 0.08)],
            Self::Bounce => vec![sine(900.0, 700.0, 0.05, 0.22)],
            Self::Stick => vec![sine(240.0, 170.0, 0.08, 0.35)],
            Self::Swap => run([5, 7], 0.05, 0.08, 0.16),
            Self::Blast => {
                vec![sine(130.0, 40.0, 0.5, 0.45), noise(1400.0, 0.55, 0.45).gliding_to(150.0)]
            }
            Self::Break => vec![
                noise(3200.0, 0.07, 0.3),
                noise(1800.0, 0.1, 0.25).after(0.04),
                sine(200.0, 140.0, 0.1, 0.2),
            ],
            Self::Thaw => run([16, 14, 17], 0.03, 0.14, 0.09),
            Self::Drop(pieces) => run((0..pieces.min(7)).map(|piece| 9 - piece), 0.04, 0.13, 0.17),
            Self::Collect(gems) => run((0..=gems.min(4)).map(|gem| 11 + 2 * gem), 0.07, 0.45, 0.2),
            Self::Earn => vec![sine(note(0), note(10), 0.22, 0.2), noise(4000.0, 0.2, 0.06)],
            Self::Refill => {
                vec![sine(200.0, 150.0, 0.06, 0.14), sine(240.0, 180.0, 0.06, 0.1).after(0.04)]
            }
            Self::Quota => run([8, 10], 0.09, 0.5, 0.2),
            Self::Lower => vec![sine(150.0, 90.0, 0.28, 0.4), noise(300.0, 0.25, 0.25)],
            Self::Undo => vec![sine(note(5), note(1), 0.11, 0.22)],
            Self::Win => {
                let chord =
                    run([5, 7, 8, 10], 0.0, 1.1, 0.11).into_iter().map(|tone| tone.after(0.4));
                run([3, 5, 7, 8], 0.1, 0.35, 0.26).into_iter().chain(chord).collect()
            }
            Self::Lose => run([4, 2, 1], 0.18, 0.6, 0.24),
        }
    }
}
