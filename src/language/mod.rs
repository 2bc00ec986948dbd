//! The languages, with their word lists and messages as data files. No I/O.
//!
//! Each language has a folder here. Its `.toml` files hold what the reader looks for, and its `.ftl` files what
//! showwork says. Both languages have every key; an empty entry means that a language has no such words.

mod lexicon;
mod messages;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

pub use lexicon::{Numbers, Words, entry, pairs, pattern_of, rules};
pub(crate) use lexicon::{phrases, words};
pub use messages::Message;
pub(crate) use messages::say;

static FILES: [Dir; 2] =
    [include_dir!("$CARGO_MANIFEST_DIR/src/language/zh"), include_dir!("$CARGO_MANIFEST_DIR/src/language/en")];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Zh,
    En,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Zh, Self::En];

    pub fn pick<T>(self, zh: T, en: T) -> T {
        match self {
            Self::Zh => zh,
            Self::En => en,
        }
    }

    pub fn code(self) -> &'static str {
        self.pick("zh", "en")
    }

    /// The name and text of each of its files that has this extension.
    fn files(self, extension: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
        let files = FILES[self as usize].files();
        let chosen = files.filter(move |file| file.path().extension().is_some_and(|own| own == extension));
        chosen.filter_map(|file| file.path().file_stem()?.to_str().zip(file.contents_utf8()))
    }
}
