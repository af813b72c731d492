//! The page's engine outside a browser: it answers each line of standard input with a line.
//! The page's tests compare the WebAssembly with it.

use std::io;

fn main() -> io::Result<()> {
    let mut engine = repop_engine::Engine::default();
    for request in io::stdin().lines() {
        println!("{}", engine.answer(&request?));
    }
    Ok(())
}
