//! `repop convert`: between formats. Only `--rules` changes a level's id.

mod table;

use std::path::PathBuf;

use clap::ValueEnum;
use repop_core::Item;
use repop_core::level::{About, Level, Pack, RuleSet};
use repop_core::text::counted;
use repop_data::inputs::{Input, LEVEL_FILES};
use repop_formats::{frozen_bubble, grid, moves, sgt};

use super::input::{self, Pick};
use super::{Failure, output, values};
use table::TableFlags;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file, or a folder of *.level.json and *.pack.json to make a pack of
    path: PathBuf,
    /// The format to write
    #[arg(long, value_enum, value_name = "FORMAT", default_value = "json")]
    to: OutputFormat,
    /// Replace the rules with a named rule set of SameGame. This makes another level, with another id
    #[arg(long, value_name = "NAME", value_parser = values::rule_set())]
    rules: Option<RuleSet>,
    #[command(flatten)]
    pick: Pick,
    /// Write the result here [default: standard output]
    #[arg(short, long)]
    out: Option<PathBuf>,
    #[command(flatten)]
    table: TableFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum OutputFormat {
    /// Repop's own level, pack or replay file
    Json,
    /// A replay's moves or a level's solution, as `record` reads them
    Moves,
    /// Rows of letters, for SameGame with the default rules
    Grid,
    /// Game IDs for Simon Tatham's Same Game
    Sgt,
    /// A Frozen Bubble level set
    FrozenBubble,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let mut input = input::named(&args.path)?;
    if input.is_folder() {
        input = Input::text(&input.to_string(), pack_of(&input)?.to_json().into());
    }
    let input = args.table.apply(input, args.rules.is_some())?;
    let mut item = args.pick.whole(&input)?;
    if let Some(set) = args.rules {
        let ruled = set.apply(&item).map_err(|cause| {
            Failure::unable(format!("cannot give {input} the rules {set}: {cause}"))
        })?;
        let has_results = |item: &Item| {
            item.levels()
                .iter()
                .filter(|it| it.stars().is_some() || it.solution().is_some())
                .count()
        };
        if has_results(&ruled) < has_results(&item) {
            output::warn("stars and solutions were for the old rules, so they are left out");
        }
        item = ruled;
    }
    let text = write(&item, args.to).map_err(|cause| {
        let target = args.to.to_possible_value().expect("no target is hidden");
        Failure::unable(format!("cannot convert {input} to {}: {cause}", target.get_name()))
    })?;
    output::document(args.out.as_deref(), &text)?;
    if !matches!(args.to, OutputFormat::Json | OutputFormat::Moves) {
        let lost = left_out(&item, &text);
        if !lost.is_empty() {
            output::warn(format!("that format has no place for the {}", lost.join(", ")));
        }
    }
    Ok(())
}

/// All the levels in a folder, in path order.
fn pack_of(folder: &Input) -> Result<Pack, Failure> {
    let mut levels = Vec::new();
    for input in folder.clone().expand(LEVEL_FILES)? {
        for (source, entry) in input::unpacked(&input) {
            let item = entry.map_err(|invalid| Failure::invalid(source, &invalid))?;
            levels.extend_from_slice(item.levels());
        }
    }
    Pack::new(About::default(), levels)
        .map_err(|error| Failure::unable(format!("cannot pack {folder}: {error}")))
}

fn write(item: &Item, target: OutputFormat) -> Result<String, String> {
    let levels = item.levels();
    let only = || match levels {
        [level] => Ok(level),
        _ => Err(format!(
            "it holds one level, not {}: choose one with --pick N",
            counted(levels.len(), "level")
        )),
    };
    let each = |write: fn(&Level, usize) -> Result<String, String>| {
        let named = |cause, number| {
            if levels.len() > 1 { format!("level {number}: {cause}") } else { cause }
        };
        let written = |(level, number)| write(level, number).map_err(|cause| named(cause, number));
        levels.iter().zip(1..).map(written).collect()
    };
    match (target, item) {
        (OutputFormat::Json, _) => Ok(item.to_json()),
        (OutputFormat::Moves, Item::Replay(replay)) => Ok(moves::write(replay.events())),
        (OutputFormat::Moves, Item::Study(study)) => {
            Ok(moves::write(study.main_line().iter().copied()))
        }
        (OutputFormat::Moves, _) => {
            let solution =
                only()?.solution().ok_or("the level has no `solution`, and so no moves")?;
            Ok(moves::write(solution.iter().copied()))
        }
        (OutputFormat::Grid, _) => grid::write(only()?),
        (OutputFormat::Sgt, _) => each(|level, _| sgt::write(level)),
        (OutputFormat::FrozenBubble, _) => each(frozen_bubble::write),
    }
}

/// What `item` has, beside its boards and rules, that does not come back from `text`.
fn left_out(item: &Item, text: &str) -> Vec<&'static str> {
    let read: Vec<Item> = repop_formats::read(text.as_bytes()).into_iter().flatten().collect();
    let pairs = || item.levels().iter().zip(read.iter().flat_map(Item::levels));
    let has = |part: fn(&Level) -> bool| item.levels().iter().any(part);
    let retitled =
        pairs().any(|(level, back)| !level.title().is_empty() && level.title() != back.title());
    let parts = [
        ("title", retitled),
        ("author", has(|level| !level.author().is_empty())),
        ("note", has(|level| !level.note().is_empty())),
        ("stars", has(|level| level.stars().is_some())),
        ("solution", has(|level| level.solution().is_some())),
        ("chapters", matches!(item, Item::Pack(pack) if !pack.chapters().is_empty())),
        ("moves", matches!(item, Item::Replay(_) | Item::Study(_))),
    ];
    parts.into_iter().filter_map(|(name, lost)| lost.then_some(name)).collect()
}
