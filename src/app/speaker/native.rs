//! Sound through WASAPI on Windows and Core Audio on macOS, which both mix in 32-bit floats.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{OutputCallbackInfo, Stream, StreamConfig};
use repop_picture::sound::Mixer;

/// The default device, looked up for each stream so that sound follows plugged-in headphones.
#[derive(Default)]
pub(super) struct Device {}

impl Device {
    /// Plays what `mixer` gives until the stream is dropped.
    pub fn play(&mut self, mixer: Mixer) -> Option<Stream> {
        let device = cpal::default_host().default_output_device()?;
        let config: StreamConfig = device.default_output_config().ok()?.into();
        let (rate, channels) = (config.sample_rate, usize::from(config.channels));
        let fill = move |samples: &mut [f32], _: &OutputCallbackInfo| {
            mixer.fill(rate, samples.chunks_mut(channels), <[f32]>::fill);
        };
        let stream = device.build_output_stream(config, fill, drop, None).ok()?;
        stream.play().ok()?;
        Some(stream)
    }
}
