//! The commands, run as a user runs them.

mod analyse;
mod bad_files;
mod commands;
mod contests;
mod formats;
mod invariants;
mod page;
mod rounds;
mod rule_sets;
mod search;
mod server;

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// The id of `samples/steps.level.json`, which a separate implementation worked out.
const STEPS_ID: &str = "d1e0100ca6d349603dd157b619f767801c5292f23881ae631ad2503856c7f2b6";

/// A scratch folder that starts with a copy of `tests/samples`, and that commands run in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
        for sample in samples.read_dir().unwrap().map(Result::unwrap) {
            desk.write(sample.file_name(), std::fs::read(sample.path()).unwrap());
        }
        desk
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("repop");
        command.current_dir(self.path()).args(arguments.split(' ')).env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs a command that must exit with `status`.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Printed {
        self.pipe("", arguments, status)
    }

    #[track_caller]
    fn pipe(&self, input: impl Into<Vec<u8>>, arguments: &str, status: i32) -> Printed {
        Printed::by(self.command(arguments).write_stdin(input), status)
    }
}

struct Printed {
    out: String,
    err: String,
}

impl Printed {
    #[track_caller]
    fn by(command: &mut Command, status: i32) -> Self {
        let output = command.assert().code(status).get_output().clone();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { out, err }
    }

    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The value of `key` in each line of JSON, as a list.
    fn column(&self, key: &str) -> Value {
        self.lines().iter().map(|line| line[key].clone()).collect()
    }

    #[track_caller]
    fn says(&self, words: &str) {
        let Self { out, err } = self;
        assert!(err.contains(words) || out.contains(words), "no {words:?} in:\n{out}{err}");
    }
}
