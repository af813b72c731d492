//! Adds up the tones that are sounding.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use super::Timed;
use super::tone::Tone;

/// No sample is ever larger, which leaves room for a resampler's overshoot.
const CEILING: f32 = 0.85;
/// The most tones at once. More would only add noise and work.
const MOST_VOICES: usize = 64;

/// Shared between the window, which adds tones, and the device, which takes samples.
#[derive(Clone, Debug, Default)]
pub struct Mixer {
    voices: Arc<Mutex<Vec<Voice>>>,
    /// When a device last took samples.
    heard: Arc<Mutex<Option<Instant>>>,
}

#[derive(Debug)]
struct Voice {
    tone: Tone,
    /// The seconds since the tone began, which are below 0 while it waits.
    age: f64,
}

impl Mixer {
    /// Schedules `cues` at a `volume` from 0 to 100.
    pub fn add(&self, cues: &[Timed], volume: u8) {
        // The ear hears the square as an even scale.
        let gain = (f32::from(volume.min(100)) / 100.0).powi(2);
        let mut voices = self.voices.lock();
        for &(delay, cue) in cues {
            let voice = |tone: Tone| Voice {
                age: -delay.as_secs_f64() - f64::from(tone.delay),
                tone: tone.scaled(gain),
            };
            voices.extend(cue.tones().into_iter().map(voice));
        }
        voices.truncate(MOST_VOICES);
    }

    /// Cancels the tones that have not begun.
    pub fn drop_waiting(&self) {
        self.voices.lock().retain(|voice| voice.age > 0.0);
    }

    /// When a device last took samples. One that is playing does so many times a second.
    pub fn last_heard(&self) -> Option<Instant> {
        *self.heard.lock()
    }

    /// Gives each of `frames` the next sample, of which there are `rate` a second.
    pub fn fill<F>(&self, rate: u32, frames: impl Iterator<Item = F>, write: impl Fn(F, f32)) {
        *self.heard.lock() = Some(Instant::now());
        self.mix(rate, frames, write);
    }

    /// All the samples of `cues`, for a device that takes a whole sound at once.
    pub fn render(cues: &[Timed], volume: u8, rate: u32) -> Vec<f32> {
        let mixer = Self::default();
        mixer.add(cues, volume);
        let left = |voice: &Voice| f64::from(voice.tone.length) - voice.age;
        let seconds = mixer.voices.lock().iter().map(left).fold(0.0, f64::max);
        let mut samples = vec![0.0; (seconds * f64::from(rate)) as usize];
        mixer.mix(rate, samples.iter_mut(), |place, sample| *place = sample);
        samples
    }

    fn mix<F>(&self, rate: u32, frames: impl Iterator<Item = F>, write: impl Fn(F, f32)) {
        let mut voices = self.voices.lock();
        for frame in frames {
            let mut sum = 0.0;
            for voice in voices.iter_mut() {
                sum += voice.tone.sample(voice.age as f32);
                voice.age += 1.0 / f64::from(rate);
            }
            // A quiet sum is nearly unchanged, and a loud one is compressed under `CEILING`.
            write(frame, CEILING * (sum / CEILING).tanh());
        }
        voices.retain(|voice| voice.age < f64::from(voice.tone.length));
    }
}
