//! What the script lends to the engine: the browser's storage, its clock, and a way to show progress.
//!
//! Storage holds texts under keys. An empty text is the same as none.

pub use lent::{keep, now, progress, recall};

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "an import from the script is a foreign function")]
mod lent {
    use jiff::Timestamp;

    mod import {
        #[link(wasm_import_module = "host")]
        unsafe extern "C" {
            /// Writes the key's text as it would a request.
            pub safe fn recall(key: *const u8, length: usize);
            pub safe fn keep(key: *const u8, length: usize, text: *const u8, text_length: usize);
            /// The milliseconds since 1970.
            pub safe fn date() -> f64;
            pub safe fn progress(percent: usize);
        }
    }

    pub fn recall(key: &str) -> String {
        import::recall(key.as_ptr(), key.len());
        crate::exports::received()
    }

    pub fn keep(key: &str, text: &str) {
        import::keep(key.as_ptr(), key.len(), text.as_ptr(), text.len());
    }

    pub fn now() -> Timestamp {
        Timestamp::from_millisecond(import::date() as i64).unwrap_or_default()
    }

    pub fn progress(percent: usize) {
        import::progress(percent);
    }
}

/// Outside a browser, as in the tests, each thread has a storage of its own in memory.
#[cfg(not(target_family = "wasm"))]
mod lent {
    use std::cell::RefCell;
    use std::collections::HashMap;

    thread_local! {
        static STORAGE: RefCell<HashMap<String, String>> = RefCell::default();
    }

    pub fn recall(key: &str) -> String {
        STORAGE.with_borrow(|storage| storage.get(key).cloned().unwrap_or_default())
    }

    pub fn keep(key: &str, text: &str) {
        STORAGE.with_borrow_mut(|storage| storage.insert(key.to_owned(), text.to_owned()));
    }

    pub fn now() -> jiff::Timestamp {
        jiff::Timestamp::now()
    }

    pub fn progress(_percent: usize) {}
}
