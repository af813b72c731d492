//! Plays sounds on the system's device.
//!
//! One thread opens the device when there is something to hear, and closes it soon after, so an
//! idle window uses no processor time. With no device, the game is silent.

#[cfg_attr(any(windows, target_os = "macos"), path = "speaker/native.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "speaker/pulse.rs")]
mod device;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use repop_picture::sound::{Mixer, Timed};

use device::Device;

/// How long the device stays open after a move. This outlasts every sound, and avoids reopening the
/// device for each move of a quick player.
const LINGER: Duration = Duration::from_secs(4);

/// A stream that has taken no samples for this long has lost its server or its headphones.
const SILENCE: Duration = Duration::from_millis(500);

/// Plays cues without ever making its caller wait.
#[derive(Debug)]
pub(super) struct Speaker {
    mixer: Mixer,
    wake: Sender<()>,
}

impl Speaker {
    pub fn new() -> Self {
        let (mixer, (wake, woken)) = (Mixer::default(), mpsc::channel());
        let source = mixer.clone();
        thread::spawn(move || {
            let mut device = Device::default();
            keep_open_while_needed(&source, &woken, || device.play(source.clone()));
        });
        Self { mixer, wake }
    }

    /// Starts `cues`, at a `volume` from 0 to 100.
    pub fn play(&self, cues: &[Timed], volume: u8) {
        if volume > 0 && !cues.is_empty() {
            self.mixer.add(cues, volume);
            // The send cannot fail: the thread ends only when the speaker is dropped.
            let _ = self.wake.send(());
        }
    }

    /// Drops the sounds that have not begun, such as those of a move that was undone.
    pub fn cancel(&self) {
        self.mixer.drop_waiting();
    }
}

fn keep_open_while_needed<Stream>(
    mixer: &Mixer,
    woken: &Receiver<()>,
    mut open: impl FnMut() -> Option<Stream>,
) {
    let mut stream: Option<(Stream, Instant)> = None;
    loop {
        stream.take_if(|_| woken.recv_timeout(LINGER).is_err());
        if stream.is_none() && woken.recv().is_err() {
            return;
        }
        stream.take_if(|&mut (_, opened)| {
            mixer.last_heard().unwrap_or(opened).max(opened).elapsed() > SILENCE
        });
        stream = stream.or_else(|| Some((open()?, Instant::now())));
        if stream.is_none() {
            mixer.drop_waiting();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_that_has_gone_quiet_is_opened_again_at_the_next_move() {
        let ((wake, woken), (opening, opened)) = (mpsc::channel(), mpsc::channel());
        let speaker = thread::spawn(move || {
            keep_open_while_needed(&Mixer::default(), &woken, || opening.send(()).ok())
        });
        wake.send(()).unwrap();
        opened.recv().unwrap();
        thread::sleep(SILENCE * 2);
        wake.send(()).unwrap();
        drop(wake);
        speaker.join().unwrap();
        assert_eq!(opened.iter().count(), 1);
    }
}
