//! Plays sounds on the system's device.
//!
//! One thread opens the device when there is something to hear, and closes it soon after, so an
//! idle window uses no processor time. With no device, the game is silent.

#[cfg_attr(any(windows, target_os = "macos"), path = "speaker/native.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "speaker/pulse.rs")]
mod device;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use repop_picture::sound::{Mixer, Timed};

use device::Device;

/// How long the device stays open after a move. This outlasts every sound, and avoids reopening the
/// device for each move of a quick player.
const LINGER: Duration = Duration::from_secs(4);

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
        thread::spawn(move || keep_open_while_needed(&source, &woken));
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

fn keep_open_while_needed(mixer: &Mixer, woken: &Receiver<()>) {
    let mut device = Device::default();
    while woken.recv().is_ok() {
        if let Some(_stream) = device.play(mixer.clone()) {
            while woken.recv_timeout(LINGER).is_ok() {}
        } else {
            mixer.drop_waiting();
        }
    }
}
