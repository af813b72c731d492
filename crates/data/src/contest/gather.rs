//! Takes the entries out of files and chats, on every core.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use repop_core::ReadError;
use repop_core::level::MAX_NAME;
use repop_core::share::{self, Spotted};
use repop_core::text::{filled_lines, shorten};
use repop_formats::{Contents, Reading};

use crate::inputs::{self, Input, Location};

/// How far some long work has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The files or entries that are done.
    pub done: usize,
    /// All of them.
    pub total: usize,
}

/// One entry of an input.
pub struct Gathered {
    /// Where it was found.
    pub location: Location,
    /// What it holds.
    pub reading: Reading,
    /// The share code that it came as, if it did.
    pub code: Option<String>,
}

/// What `judge` makes of each entry of `inputs`, in order. `progress` cancels it by returning `false`.
///
/// A share code that `is_known` is passed over, at the cost of only finding it.
pub fn gather<T: Send>(
    inputs: &[Input],
    is_known: impl Fn(&str) -> bool + Sync,
    judge: impl Fn(Gathered) -> T + Sync,
    progress: impl Fn(Progress) -> bool,
) -> Option<Vec<T>> {
    let work = |input: &Input| {
        let unreadable = |cause: ReadError| {
            let (location, reading) = (input.location(), Err(cause.into()));
            vec![judge(Gathered { location, reading, code: None })]
        };
        let bytes = match input.bytes() {
            Ok(bytes) => bytes,
            Err(cause) => return unreadable(cause),
        };
        let Some(chat) = repop_formats::chat(&bytes) else {
            let gathered = |(location, reading)| judge(Gathered { location, reading, code: None });
            return input.entries(Contents::of(&bytes)).map(gathered).collect();
        };
        in_chat(&chat, input.location(), &is_known, &judge).unwrap_or_else(unreadable)
    };
    let mut judged = Vec::new();
    for (done, batch) in inputs::in_batches(inputs, work) {
        judged.extend(batch);
        progress(Progress { done, total: inputs.len() }).then_some(())?;
    }
    Some(judged)
}

fn in_chat<T: Send>(
    chat: &str,
    whole: Location,
    is_known: impl Fn(&str) -> bool,
    judge: impl Fn(Gathered) -> T + Sync,
) -> Result<Vec<T>, ReadError> {
    let listed = share::spot(chat).nth(1).is_some();
    let (mut fresh, mut said, mut read_to) = (Vec::new(), None, 0);
    let note = |(spotted, number): &(Spotted, usize)| {
        let Range { start, end } = spotted.place();
        // Several codes in one message have its words only before the first.
        said = last_words(chat.get(read_to..start).unwrap_or_default()).or(said.take());
        read_to = end;
        let code = spotted.code();
        let is_fresh = !code.as_deref().is_some_and(&is_known);
        let location =
            || Location { entry: listed.then_some(*number), said: said.clone(), ..whole.clone() };
        fresh.extend(is_fresh.then(|| (location(), code)));
        is_fresh
    };
    let found = share::unpack(share::spot(chat).zip(1..).filter(note).map(|(spotted, _)| spotted))?;
    // One chat may hold all the entries, so they too are spread over the cores.
    let entries = found.into_par_iter().zip(fresh).map(|(found, (location, code))| {
        judge(Gathered { location, reading: found.item().map_err(Into::into), code })
    });
    Ok(entries.collect())
}

/// The last line of `text` that has any, just as it was written.
fn last_words(text: &str) -> Option<Arc<str>> {
    let lines = filled_lines(text).filter(|(_, line)| line.contains(char::is_alphanumeric));
    lines.last().map(|(_, line)| shorten(line, MAX_NAME).into())
}
