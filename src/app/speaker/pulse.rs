//! Sound through PulseAudio or PipeWire, spoken to directly, so that the build needs no system package.

use iced::futures::executor::block_on;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};
use repop_picture::sound::Mixer;

const RATE: u32 = 48_000;
/// The size of the playback buffer in bytes: 30 ms.
const LATENCY: u32 = RATE * 30 / 1000 * size_of::<f32>() as u32;

/// A connection has a thread that lasts as long as the server does, so one is kept for all streams.
#[derive(Default)]
pub(super) struct Device(Option<Client>);

impl Device {
    /// Plays what `mixer` gives until the stream is dropped.
    pub fn play(&mut self, mixer: Mixer) -> Option<PlaybackStream> {
        self.stream(mixer.clone()).or_else(|| {
            self.0 = Client::from_env(c"Repop").ok();
            self.stream(mixer)
        })
    }

    fn stream(&self, mixer: Mixer) -> Option<PlaybackStream> {
        let format = SampleFormat::Float32Le;
        let parameters = PlaybackStreamParams {
            sample_spec: SampleSpec { format, channels: 1, sample_rate: RATE },
            channel_map: ChannelMap::mono(),
            buffer_attr: BufferAttr { target_length: LATENCY, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            ..PlaybackStreamParams::default()
        };
        let fill = move |bytes: &mut [u8]| {
            let (frames, _) = bytes.as_chunks_mut();
            mixer.fill(RATE, frames.iter_mut(), |frame, sample| *frame = sample.to_le_bytes());
            size_of_val(frames)
        };
        let client = self.0.as_ref()?;
        block_on(client.create_playback_stream(parameters, fill.as_playback_source())).ok()
    }
}
