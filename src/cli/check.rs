//! `repop check`: says what is wrong with levels, without searching them.

use std::path::PathBuf;

use repop_core::problems::{Severity, is_proven, problems, solution_score, stars_out_of_reach};
use repop_core::{Digest, json};
use repop_data::inputs::{Input, LEVEL_FILES, Location};
use repop_formats::Reading;
use serde::Serialize;

use super::output::{self, bad, dim, doubtful, good};
use super::{Failure, input, report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Levels, packs, or folders of *.level.json and *.pack.json
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Checked {
    #[serde(flatten)]
    source: Location,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Digest>,
    proven: bool,
    problems: Vec<String>,
    #[serde(skip)]
    title: String,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let inputs = input::expanded(&args.paths, LEVEL_FILES)?;
    let describe = if args.json { json::line } else { for_people };
    let judge = |input: &Input| {
        let checked =
            input::unpacked(input).into_iter().map(|(source, entry)| check(source, entry));
        checked.map(|checked| (checked.ok, describe(&checked))).collect()
    };
    report::each(&inputs, args.json, ["ok", "failed"], judge)?.answer()
}

fn check(source: Location, entry: Reading) -> Checked {
    let unread = Checked {
        source,
        ok: false,
        level: None,
        proven: false,
        problems: Vec::new(),
        title: String::new(),
    };
    let item = match entry {
        Ok(item) => item,
        Err(invalid) => {
            return Checked { problems: vec![format!("It cannot be read: {invalid}.")], ..unread };
        }
    };
    let level = &item.levels()[0];
    let mut problems = problems(level);
    problems.extend(solution_score(level).and_then(|score| stars_out_of_reach(level, score)));
    Checked {
        ok: problems.iter().all(|problem| problem.severity != Severity::Fatal),
        level: Some(level.id()),
        proven: is_proven(level),
        problems: problems.into_iter().map(|problem| problem.sentence).collect(),
        title: level.title().to_owned(),
        ..unread
    }
}

/// The score of the level's solution, which is the only score known without searching.
fn for_people(checked: &Checked) -> String {
    let verdict = match (checked.ok, checked.problems.is_empty()) {
        (false, _) => bad("failed "),
        (true, false) => doubtful("warning"),
        (true, true) => good("ok     "),
    };
    let mut text = format!("{verdict}  {}", checked.source);
    if let Some(level) = checked.level {
        let proof = if checked.proven { "proven" } else { "not proven" };
        text += &format!(": {}, {proof}", output::level(&checked.title, level));
    }
    for problem in &checked.problems {
        text += &format!("\n         {} {problem}", dim("-"));
    }
    text + "\n"
}
