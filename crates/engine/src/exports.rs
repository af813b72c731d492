//! What WebAssembly exports. The script writes a request where [`reserve`] says, and calls [`ask`].

#![expect(unsafe_code, reason = "an export needs a name that is not mangled")]

use std::cell::RefCell;

use crate::Engine;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    /// The text on its way from the script, or to it.
    static TEXT: RefCell<Vec<u8>> = RefCell::default();
}

/// The text that the script last wrote.
pub fn received() -> String {
    String::from_utf8(TEXT.take()).expect("the script writes UTF-8")
}

/// Makes room for a text of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    TEXT.set(vec![0; length]);
    TEXT.with_borrow_mut(Vec::as_mut_ptr)
}

/// Answers the request that was written, and gives the answer's length.
#[unsafe(no_mangle)]
extern "C" fn ask() -> usize {
    let request = received();
    TEXT.set(ENGINE.with_borrow_mut(|engine| engine.answer(&request)).into_bytes());
    TEXT.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    TEXT.with_borrow(Vec::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn numbers() -> *const f32 {
    ENGINE.with_borrow(|engine| engine.numbers.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn count() -> usize {
    ENGINE.with_borrow(|engine| engine.numbers.len())
}
