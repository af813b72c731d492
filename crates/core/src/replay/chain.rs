//! The hash chain, which ties each state to all those before it and to the level.

use crate::Digest;
use crate::game::State;
use crate::level::{Level, Rules};

/// The latest link of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chain(pub Digest);

impl Chain {
    pub fn start(level: &Level) -> Self {
        Self(level.id())
    }

    /// Adds the link for the state after an event.
    pub fn extend(&mut self, state: &State) {
        let mut tail = Tail { bytes: [0; 64], len: 0 };
        for (score, separator) in state.scores().iter().zip([b'|', b',']) {
            tail.number(separator, *score);
        }
        match state.rules() {
            Rules::SameGame(_) => {}
            Rules::Bubble(_) => {
                tail.number(b'|', state.fired().into());
                tail.push(b"|");
                if let Some(hand) = state.hand() {
                    tail.push(&[hand.current.byte(), hand.next.byte()]);
                }
            }
        }
        self.0 = Digest::of(&[self.0.as_bytes(), state.board().symbols(), &tail.bytes[..tail.len]]);
    }
}

/// The text that is hashed after a state's cells. It is on the stack, as every event builds one.
struct Tail {
    bytes: [u8; 64],
    len: usize,
}

impl Tail {
    fn push(&mut self, bytes: &[u8]) {
        self.bytes[self.len..][..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
    }

    fn number(&mut self, separator: u8, number: i64) {
        self.push(&[separator]);
        self.push(itoa::Buffer::new().format(number).as_bytes());
    }
}
