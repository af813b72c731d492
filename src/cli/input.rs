//! Turns a command's arguments into levels and replays.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use repop_core::Item;
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Level;
use repop_core::text::{counted, shorten};
use repop_data::files::{self, FileError};
use repop_data::inputs::{Input, LEVEL_FILES, Location, REPLAY_FILES};
use repop_formats::{Contents, Reading};

use super::{Failure, output};

/// The `--pick` flag, and the ways to read a `FILE` that heed it.
#[derive(Clone, Copy, Default, clap::Args)]
pub(super) struct Pick {
    /// Take level N, from 1, out of a pack or set
    #[arg(long, value_name = "N")]
    pick: Option<NonZeroUsize>,
}

impl Pick {
    /// The level in `file`. A replay serves as its level.
    pub fn level(self, file: &Path) -> Result<Level, Failure> {
        Ok(self.unverified(&named(file)?)?.1.levels()[0].clone())
    }

    /// The level, the study or the verified replay in `file`. It is never a pack.
    pub fn one(self, file: &Path) -> Result<Item, Failure> {
        let (source, item) = self.unverified(&named(file)?)?;
        verified(&source, item)
    }

    /// As [`one`](Self::one), but without `--pick` a pack stays whole, less any bad levels.
    pub fn whole(self, input: &Input) -> Result<Item, Failure> {
        if self.pick.is_some() {
            let (source, item) = self.unverified(input)?;
            return verified(&source, item);
        }
        let (good, bad): (Vec<_>, Vec<_>) =
            contents(input).items().into_iter().partition(Result::is_ok);
        let mut bad = bad.into_iter().filter_map(Result::err);
        let count = good.len();
        match good.into_iter().flatten().next() {
            None => Err(Failure::invalid(input, &bad.next().expect("a file has an entry"))),
            Some(_) if count > 1 => Err(several(input, count + bad.count(), "share code")),
            Some(item) => {
                bad.for_each(|invalid| output::warn(format!("{input}: left out {invalid}")));
                verified(input, item)
            }
        }
    }

    /// Each level in `input`, less any bad ones, or only the one that is picked.
    pub fn each(self, input: &Input) -> Result<Vec<(Location, Level)>, Failure> {
        let entries = unpacked(input);
        if self.pick.is_some() || entries.iter().all(|(_, entry)| entry.is_err()) {
            let (source, item) = self.among(entries, input)?;
            return Ok(vec![(source, item.levels()[0].clone())]);
        }
        let levels = entries.into_iter().filter_map(|(source, entry)| {
            let left_out = |invalid: &_| output::warn(format!("{source}: left out {invalid}"));
            let level = entry.inspect_err(left_out).ok()?.levels()[0].clone();
            Some((source, level))
        });
        Ok(levels.collect())
    }

    fn unverified(self, input: &Input) -> Result<(Location, Item), Failure> {
        self.among(unpacked(input), input)
    }

    fn among(
        self,
        mut entries: Vec<(Location, Reading)>,
        input: &Input,
    ) -> Result<(Location, Item), Failure> {
        let count = entries.len();
        let noun = match entries.iter().any(|(_, entry)| matches!(entry, Ok(Item::Replay(_)))) {
            true => "share code",
            false => "level",
        };
        let all_bad = entries.iter().all(|(_, entry)| entry.is_err());
        let index = match self.pick {
            Some(number) if number.get() <= count => number.get() - 1,
            _ if all_bad => 0,
            None if count == 1 => 0,
            None => return Err(several(input, count, noun)),
            Some(number) => {
                let held = counted(count, noun);
                return Err(Failure::unable(format!("--pick {number}: {input} holds only {held}")));
            }
        };
        let (source, entry) = entries.swap_remove(index);
        let item = entry.map_err(|invalid| Failure::invalid(input, &invalid))?;
        Ok((source, item))
    }
}

/// The arguments of the commands that judge replays.
#[derive(clap::Args)]
pub(super) struct Replays {
    /// Replays, texts with share codes, or folders of *.replay.json
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Accept only replays of this level, or of this pack's levels
    #[arg(long, value_name = "LEVEL")]
    level: Option<PathBuf>,
    #[command(flatten)]
    pick: Pick,
}

impl Replays {
    /// The files to judge, and the levels that they must be of, if any.
    pub fn find(&self) -> Result<(Vec<Input>, Vec<Level>), Failure> {
        let levels = match (&self.level, self.pick.pick) {
            (None, None) => Vec::new(),
            (None, Some(_)) => {
                let message = "--pick chooses among the levels of --level, which is missing";
                return Err(Failure::unable(message));
            }
            (Some(file), Some(_)) => vec![self.pick.level(file)?],
            (Some(file), None) => levels(file)?,
        };
        Ok((expanded(&self.paths, REPLAY_FILES)?, levels))
    }
}

/// Every level in a file or a folder. One that is bad is an error.
pub(super) fn levels(argument: &Path) -> Result<Vec<Level>, Failure> {
    let mut levels = Vec::new();
    for input in named(argument)?.expand(LEVEL_FILES)? {
        for (_, entry) in unpacked(&input) {
            let item = entry.map_err(|invalid| Failure::invalid(&input, &invalid))?;
            levels.push(item.levels()[0].clone());
        }
    }
    Ok(levels)
}

/// Reads `input`, and prints its warnings.
fn contents(input: &Input) -> Contents {
    let contents = input.contents();
    warn_of(input, &contents.warnings);
    contents
}

pub(super) fn warn_of(input: &Input, warnings: &[String]) {
    for warning in warnings {
        output::warn(format!("{input}: {warning}"));
    }
}

/// The entries of `input`, with each level of a pack or a set as one of them.
pub(super) fn unpacked(input: &Input) -> Vec<(Location, Reading)> {
    input.unpack(contents(input))
}

/// Where `item` starts, and its moves up to `--at`: none for a level, and the first line of a study.
pub(super) fn line(item: &Item, at: Option<usize>) -> Result<(State, Vec<Event>), Failure> {
    let (start, mut events): (State, Vec<Event>) = match item {
        Item::Replay(replay) => (replay.start(), replay.events().collect()),
        Item::Study(study) => (study.start(), study.main_line().to_vec()),
        _ => (State::new(&item.levels()[0]), Vec::new()),
    };
    let at = at.unwrap_or(events.len());
    if at > events.len() {
        let (noun, moves) = (item.noun(), counted(events.len(), "move"));
        return Err(Failure::unable(format!("--at {at} is past the end: this {noun} has {moves}")));
    }
    events.truncate(at);
    Ok((start, events))
}

fn several(input: &Input, count: usize, noun: &str) -> Failure {
    Failure::unable(format!("{input} holds {}: choose one with --pick N", counted(count, noun)))
}

fn verified(source: &impl std::fmt::Display, item: Item) -> Result<Item, Failure> {
    if let Item::Replay(replay) = &item {
        replay.verify().map_err(|invalid| Failure::invalid(source, &invalid))?;
    }
    Ok(item)
}

/// What a `FILE` argument stands for: standard input, a file, or a code given in place.
pub(super) fn named(argument: &Path) -> Result<Input, FileError> {
    if argument == "-" {
        let bytes = files::read_limited(std::io::stdin().lock())
            .map_err(|cause| FileError::new("read", Path::new("standard input"), cause))?;
        return Ok(Input::text("-", bytes));
    }
    Input::file(argument).or_else(|missing| {
        let code = argument.to_str().filter(|text| repop_formats::is_code(text)).ok_or(missing)?;
        Ok(Input::text(&shorten(code, 24), code.into()))
    })
}

/// What `PATH` arguments stand for. A folder stands for the files under it with one of these `endings`.
pub(super) fn expanded(arguments: &[PathBuf], endings: &[&str]) -> Result<Vec<Input>, FileError> {
    let mut inputs = Vec::new();
    for argument in arguments {
        inputs.append(&mut named(argument)?.expand(endings)?);
    }
    Ok(inputs)
}
