//! What iced needs to open the window.

use iced::{Settings, Size, window};
use repop_picture::{logo, straight_rgba};

use super::frame::LEAST_SIZE;
use super::look::REGULAR;
use super::workarounds;

pub(super) fn settings() -> Settings {
    workarounds::load_typeface();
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

fn icon() -> Option<window::Icon> {
    let picture = logo(128);
    window::icon::from_rgba(straight_rgba(&picture), picture.width(), picture.height()).ok()
}
