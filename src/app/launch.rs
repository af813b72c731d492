//! What the toolkit needs to open a window, or why there cannot be one.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::Command;
use std::sync::Once;

use iced::advanced::graphics::text::cosmic_text::fontdb::{FaceInfo, Weight};
use iced::advanced::graphics::text::font_system;
use iced::{Settings, Size, window};

use super::frame::LEAST_SIZE;
use super::look::{REGULAR, straight_rgba};
use super::words;
use crate::picture::{TYPEFACE, logo};
use crate::store::Store;

/// The text engine draws any weight of a variable font, but finds only the weights that are listed.
fn load_typeface() {
    let mut fonts = font_system().write().expect("nothing has drawn yet");
    fonts.load_font(TYPEFACE.into());
    let faces = fonts.raw().db_mut();
    if let Some(regular) = faces.faces().last().cloned() {
        faces.push_face_info(FaceInfo { weight: Weight::SEMIBOLD, ..regular });
    }
}

pub(super) fn settings() -> Settings {
    static TYPEFACE_LOADED: Once = Once::new();
    TYPEFACE_LOADED.call_once(load_typeface);
    Settings {
        id: Some("repop".to_owned()),
        default_font: REGULAR,
        default_text_size: 14.into(),
        ..Settings::default()
    }
}

pub(super) fn window(size: Size) -> window::Settings {
    window::Settings {
        size,
        min_size: Some(LEAST_SIZE),
        icon: icon(),
        exit_on_close_request: false,
        // The window's class, by which a desktop matches it to `packaging/repop.desktop`.
        #[cfg(target_os = "linux")]
        platform_specific: window::settings::PlatformSpecific {
            application_id: "repop".to_owned(),
            ..Default::default()
        },
        ..Default::default()
    }
}

/// The GPU renderer panics on a surface that it cannot have, as when a desktop ignores the window's
/// largest size. All work is stored as it is done, so Repop starts again with the software renderer.
pub(super) fn surviving_the_gpu(
    store: &Store,
    run: impl FnOnce() -> Result<(), String>,
) -> Result<(), String> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        if !panic.downcast_ref::<String>().is_some_and(|text| text.starts_with("wgpu error")) {
            resume_unwind(panic);
        }
        store.finish();
        let again = |program| Command::new(program).env("ICED_BACKEND", "tiny-skia").status();
        std::env::current_exe()
            .and_then(again)
            .map(drop)
            .map_err(|cause| words::no_window(&cause.to_string()))
    })
}

fn icon() -> Option<window::Icon> {
    let picture = logo(128);
    window::icon::from_rgba(straight_rgba(&picture), picture.width(), picture.height()).ok()
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub(super) fn check_display() -> Result<Option<()>, String> {
    Ok(None)
}

/// The toolkit panics where it finds no display or lacks a library, so look first.
/// Keep the connection: an X server resets when its last client leaves.
#[cfg(all(unix, not(target_os = "macos")))]
pub(super) fn check_display() -> Result<Option<impl Sized>, String> {
    const LIBRARIES: [(&str, &str); 5] = [
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    if variable("WAYLAND_SOCKET").is_some() {
        return Ok(None);
    }
    if let Some(socket) = variable("WAYLAND_DISPLAY") {
        let socket =
            std::path::Path::new(&variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(socket);
        let refused = |cause| {
            words::no_window(&format!("WAYLAND_DISPLAY names no running display ({cause})"))
        };
        return std::os::unix::net::UnixStream::connect(socket).map(|_| None).map_err(refused);
    }
    if variable("DISPLAY").is_none() {
        return Err(words::no_window("there is no display"));
    }
    let missing = LIBRARIES.iter().filter(|(file, _)| is_missing(file));
    let packages: Vec<&str> = missing.map(|&(_, package)| package).collect();
    if !packages.is_empty() {
        let packages = packages.join(" ");
        return Err(format!(
            "the window needs X libraries that are not installed. On Debian or Ubuntu, run: sudo apt install {packages}"
        ));
    }
    x11rb::connect(None).map(Some).map_err(|cause| {
        words::no_window(&format!("DISPLAY names no display that answers ({cause})"))
    })
}

#[cfg(all(unix, not(target_os = "macos")))]
#[expect(unsafe_code, reason = "only loading a library shows that it can be loaded")]
fn is_missing(file: &str) -> bool {
    // SAFETY: these are system libraries that the toolkit is about to load in the same way.
    unsafe { libloading::Library::new(file) }.map(std::mem::forget).is_err()
}
