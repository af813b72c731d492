//! Prints a yes or a no for each entry of many files, as they are judged.

use repop_core::text::grouped;
use repop_data::inputs::{self, Input};

use super::{Failure, output};

/// How many entries passed, and how many did not.
#[derive(Default)]
pub(super) struct Counts {
    pub passed: usize,
    failed: usize,
}

impl Counts {
    pub fn answer(self) -> Result<(), Failure> {
        if self.failed == 0 { Ok(()) } else { Err(Failure::ANSWERED_NO) }
    }
}

/// Prints each entry's lines from `judge`, which also says whether the entry passes. Without
/// `json`, totals follow, with `words` for passed and failed.
pub(super) fn each(
    inputs: &[Input],
    json: bool,
    words: [&str; 2],
    judge: impl Fn(&Input) -> Vec<(bool, String)> + Sync,
) -> Result<Counts, Failure> {
    let mut tally = Counts::default();
    let bar = output::progress(inputs.len(), "files");
    for (done, batch) in inputs::in_batches(inputs, judge) {
        let passed = batch.iter().filter(|(passes, _)| *passes).count();
        tally.passed += passed;
        tally.failed += batch.len() - passed;
        let lines: String = batch.into_iter().map(|(_, lines)| lines).collect();
        bar.suspend(|| {
            if json { output::data(lines.as_bytes()) } else { output::line(lines.trim_end()) }
        })?;
        bar.set_position(done as u64);
    }
    bar.finish_and_clear();
    if !json && tally.passed + tally.failed > 1 {
        let [passed, failed] = [tally.passed, tally.failed].map(|count| grouped(count as i64));
        output::line(format!("\n{passed} {}, {failed} {}", words[0], words[1]))?;
    }
    Ok(tally)
}
