//! Results go to standard output or a file; notes and progress go to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use repop_core::game::State;
use repop_core::level::Level;
use repop_core::text::{self, printable};
use repop_core::{Digest, words};
use repop_data::files;

use super::Failure;

/// Prints a line for people. Its styles are dropped off a terminal, or if `NO_COLOR` is set.
pub(super) fn line(text: impl Display) -> Result<(), Failure> {
    written(anstream::stdout().write_all(format!("{text}\n").as_bytes()))
}

/// Prints one line of JSON.
pub(super) fn json(value: &impl serde::Serialize) -> Result<(), Failure> {
    data(repop_core::json::line(value).as_bytes())
}

/// Prints bytes just as they are.
pub(super) fn data(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    written(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// Replaces the file `out` with a level, a pack or a replay, or prints it if there is no `out`.
pub(super) fn document(out: Option<&Path>, text: &str) -> Result<(), Failure> {
    let text = files::within_limit(text.to_owned())
        .map_err(|cause| Failure::unable(format!("the result could not be read again: {cause}")))?;
    file(out, text.as_bytes())
}

/// Replaces the file `out` with `bytes`, or prints them if there is no `out`.
pub(super) fn file(out: Option<&Path>, bytes: &[u8]) -> Result<(), Failure> {
    match out.filter(|&path| path != "-") {
        Some(path) => Ok(files::write(path, bytes)?),
        None => data(bytes),
    }
}

/// Ignores a closed pipe, so that the command runs to its end and its exit status is true.
fn written(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::unable(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a line on standard error.
pub(super) fn note(text: impl Display) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(super) fn warn(message: impl Display) {
    note(format!("{} {}", doubtful("warning:"), printable(&message.to_string())));
}

/// A bar on standard error. It shows only on a terminal.
pub(super) fn progress(total: usize, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} {msg}, {eta} left")
        .expect("the template is fixed");
    ProgressBar::new(total as u64).with_style(style).with_message(unit)
}

pub(super) fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(super) fn strong(text: impl Display) -> String {
    styled(Style::new().bold(), text)
}

pub(super) fn dim(text: impl Display) -> String {
    styled(Style::new().dimmed(), text)
}

pub(super) fn good(text: impl Display) -> String {
    styled(AnsiColor::Green.on_default().bold(), text)
}

pub(super) fn doubtful(text: impl Display) -> String {
    styled(AnsiColor::Yellow.on_default().bold(), text)
}

pub(super) fn bad(text: impl Display) -> String {
    styled(AnsiColor::Red.on_default().bold(), text)
}

/// How a game stands after this many `moves`, as in "1,204 points, cleared" or "12 to 30 points,
/// unfinished"; or "12 moves (par 11), cleared", where the fewest moves win.
pub(super) fn standing(level: &Level, state: &State, moves: usize) -> String {
    let (scores, ending) = (state.scores(), words::ending(level, state.outcome()));
    let unit = match level.par() {
        _ if !words::leads_with_moves(level, scores.len()) => {
            if scores == [1] { " point" } else { " points" }.to_owned()
        }
        par => par.map(|par| format!(" (par {par})")).unwrap_or_default(),
    };
    format!("{}{unit}, {ending}", strong(words::standing(level, scores, moves)))
}

/// As in "64 moves: 1,204 points, cleared". It gives the moves only once.
pub(super) fn game(level: &Level, state: &State, moves: usize) -> String {
    match words::leads_with_moves(level, state.scores().len()) {
        true => standing(level, state, moves),
        false => format!("{}: {}", text::counted(moves, "move"), standing(level, state, moves)),
    }
}

/// A title or a player's name, safe to print and short enough for a line.
pub(super) fn name(text: &str, if_blank: &str) -> String {
    match text.trim() {
        "" => dim(if_blank),
        name => text::excerpt(name),
    }
}

/// As in "First steps (d1e0100c)". Anyone can change a title, so the id goes with it.
pub(super) fn level(title: &str, id: Digest) -> String {
    match title.trim() {
        "" => format!("level {}", id.prefix()),
        title => format!("{} ({})", text::excerpt(title), id.prefix()),
    }
}

/// As in "Ada" or "Ada v Bo".
pub(super) fn players(names: &[String]) -> String {
    names.iter().map(|player| name(player, "(no name)")).collect::<Vec<_>>().join(" v ")
}
