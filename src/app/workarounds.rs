//! Workarounds for faults in iced and rfd. Each can go once its upstream issue is mended.

mod backdrop;
#[cfg(all(unix, not(target_os = "macos")))]
pub(super) mod display;
mod paragraphs;
mod repaint;
mod strips;

use std::env;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::Command;
use std::time::{Duration, Instant};

use repop_data::store::Store;

pub(super) use backdrop::Backdrop;
pub(super) use paragraphs::{safe_input, safe_text};
pub(super) use repaint::repainted_once;
pub(super) use strips::Strips;

use super::words;

/// Whether a file dialog that was opened at `asked`, and has now given no file, never appeared.
/// rfd answers `None` both then and for Cancel, but no person cancels this quickly.
///
/// Upstream: <https://github.com/PolyMeilex/rfd/issues/320>
pub(super) fn had_no_dialog(asked: Instant) -> bool {
    asked.elapsed() < Duration::from_millis(400)
}

/// Calls `run`, and if the GPU renderer panics, runs the same command with the software renderer.
/// It panics on a window larger than the GPU allows, and only the panic's text shows the cause.
/// Nothing is lost, since all work is stored as it is done.
///
/// Upstream: <https://github.com/iced-rs/iced/issues/2552>
pub(super) fn restart_on_gpu_panic(
    store: &Store,
    run: impl FnOnce() -> Result<(), String>,
) -> Result<(), String> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        if !panic.downcast_ref::<String>().is_some_and(|text| text.starts_with("wgpu error")) {
            resume_unwind(panic);
        }
        store.finish();
        // No stored item was at fault.
        store.take_crash();
        let again = |program| {
            Command::new(program)
                .args(env::args_os().skip(1))
                .env("ICED_BACKEND", "tiny-skia")
                .status()
        };
        env::current_exe()
            .and_then(again)
            .map(drop)
            .map_err(|cause| words::no_window(&cause.to_string()))
    })
}
