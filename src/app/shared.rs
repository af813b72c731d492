//! What every screen and dialog may read.

use std::sync::Arc;
use std::time::Duration;

use iced::theme::Mode;
use repop_data::files::FileError;
use repop_data::library::{Catalogue, Library};
use repop_data::store::Store;
use repop_picture::sound::{Cue, Timed};
use repop_picture::{Palette, Style};

use super::hosting::Hosting;
use super::look::Look;
use super::settings::{Setting, Settings, Theme};
use super::speaker::Speaker;

pub(super) struct Shared {
    /// Its methods wait for the disk, so they are for background work.
    pub library: Library,
    pub catalogue: Arc<Catalogue>,
    pub settings: Settings,
    pub look: Look,
    /// Why some work is not on the disk, if any is not.
    pub behind: Option<FileError>,
    pub hosting: Hosting,
    speaker: Speaker,
    system_theme: Mode,
}

impl Shared {
    pub fn new(store: Store, settings: Settings) -> Self {
        let look = Look::new(style(&settings, Mode::None), 1.0);
        let catalogue = Catalogue::of_built_in(crate::built_in::chapters()).into();
        let (library, speaker) = (Library { store }, Speaker::new());
        Self {
            library,
            catalogue,
            settings,
            look,
            behind: None,
            hosting: Hosting::default(),
            speaker,
            system_theme: Mode::None,
        }
    }

    pub fn store(&self) -> &Store {
        &self.library.store
    }

    /// Applies and stores `setting` at once.
    pub fn set(&mut self, setting: Setting) {
        self.settings.set(setting.clone());
        if let Setting::Sound(_) | Setting::Volume(_) = setting {
            self.interrupt(Cue::Pop(4));
        }
        self.store().keep_setting(setting);
        self.rescale(self.look.scale);
    }

    /// Plays `cues`, unless the user has turned the sound off.
    pub fn sound(&self, cues: &[Timed]) {
        self.speaker.play(cues, if self.settings.sound { self.settings.volume } else { 0 });
    }

    /// Plays `cue` in place of any that have yet to begin.
    pub fn interrupt(&self, cue: Cue) {
        self.speaker.cancel();
        self.sound(&[(Duration::ZERO, cue)]);
    }

    pub fn follow_system(&mut self, theme: Mode) {
        self.system_theme = theme;
        self.rescale(self.look.scale);
    }

    pub fn rescale(&mut self, scale: f32) {
        let style = style(&self.settings, self.system_theme);
        if (style, scale) != (self.look.style(), self.look.scale) {
            self.look = Look::new(style, scale);
        }
    }
}

fn style(settings: &Settings, system: Mode) -> Style {
    let palette = match (settings.theme, system) {
        // A light GNOME desktop reports no preference.
        (Theme::Light, _) | (Theme::System, Mode::Light | Mode::None) => Palette::LIGHT,
        (Theme::Dark, _) | (Theme::System, Mode::Dark) => Palette::DARK,
    };
    Style { palette, symbols: settings.symbols }
}

/// The date where the user is.
pub(super) fn today() -> jiff::civil::Date {
    jiff::ZonedDateTime::now().date()
}

/// The time until [`today`] changes.
pub(super) fn until_tomorrow() -> Duration {
    let now = jiff::ZonedDateTime::now();
    let midnight = now.tomorrow().and_then(|tomorrow| tomorrow.start_of_day());
    midnight.map_or(Duration::MAX, |midnight| now.duration_until(&midnight).unsigned_abs())
}
