//! The canonical JSON of RFC 8785, which is what gets hashed.
//!
//! With sorted ASCII keys and only integers, compact JSON is already canonical, and is many times
//! faster to write than through a sorter. A property test compares it with an RFC 8785 library.

use serde::Serialize;

/// The bytes to reserve, which are enough for a usual replay.
const ROOM: usize = 4096;

/// The canonical JSON of `value`, whose type must declare its fields in alphabetical order.
pub fn canonical(value: &impl Serialize) -> Vec<u8> {
    let mut json = Vec::with_capacity(ROOM);
    write(value, &mut json);
    json
}

fn write(value: &(impl Serialize + ?Sized), json: &mut Vec<u8>) {
    serde_json::to_writer(json, value).expect("documents have only string keys");
}

/// An object that is written a field at a time, in alphabetical order.
pub(crate) struct CanonicalObject(Vec<u8>);

impl CanonicalObject {
    pub fn new() -> Self {
        let mut json = Vec::with_capacity(ROOM);
        json.push(b'{');
        Self(json)
    }

    pub fn field(&mut self, key: &str, value: &impl Serialize) {
        self.key(key);
        write(value, &mut self.0);
    }

    pub fn optional(&mut self, key: &str, value: &Option<impl Serialize>) {
        if let Some(value) = value {
            self.field(key, value);
        }
    }

    /// A list whose items write their own canonical JSON.
    pub fn list<T>(&mut self, key: &str, items: &[T], write: impl Fn(&T, &mut Vec<u8>)) {
        self.key(key);
        self.0.push(b'[');
        for item in items {
            self.separate();
            write(item, &mut self.0);
        }
        self.0.push(b']');
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.0.push(b'}');
        self.0
    }

    fn key(&mut self, key: &str) {
        self.separate();
        write(key, &mut self.0);
        self.0.push(b':');
    }

    fn separate(&mut self) {
        if !matches!(self.0.last(), Some(b'{' | b'[')) {
            self.0.push(b',');
        }
    }
}
