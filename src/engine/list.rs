//! The one list of engines.

use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer};

use super::{Additions, Engine};
use crate::runtime::{Bundle, BundleError};

/// It gives `None` where the engine has nothing to work with.
type Open = fn(&mut Bundle, &Additions) -> Result<Option<Box<dyn Engine>>, BundleError>;

pub struct Listed {
    pub name: &'static str,
    /// The label under which the metrics time it.
    pub stage: &'static str,
    open: Open,
}

/// In the order in which they are asked.
pub const LIST: &[Listed] = &[
    Listed { name: super::bank::NAME, stage: "bank", open: super::bank::open },
    Listed { name: super::direct::NAME, stage: "direct", open: super::direct::open },
    Listed { name: super::logic::NAME, stage: "search", open: super::logic::open },
    Listed { name: super::template::NAME, stage: "template", open: super::template::open },
];

const AUTO: &str = "auto";

/// All engines, or one by its name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum EngineChoice {
    #[default]
    Auto,
    Only(&'static str),
}

impl EngineChoice {
    pub fn names() -> impl Iterator<Item = &'static str> {
        [AUTO].into_iter().chain(LIST.iter().map(|listed| listed.name))
    }

    pub fn includes(self, name: &'static str) -> bool {
        [Self::Auto, Self::Only(name)].contains(&self)
    }
}

impl FromStr for EngineChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Self::names().find(|name| *name == text) {
            Some(AUTO) => Ok(Self::Auto),
            Some(name) => Ok(Self::Only(name)),
            None => Err(format!("expected one of {}", Self::names().join(", "))),
        }
    }
}

impl<'de> Deserialize<'de> for EngineChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// What every solver of a process shares.
pub struct Engines {
    pub bundle: Bundle,
    opened: Vec<(&'static Listed, Box<dyn Engine>)>,
}

impl Engines {
    pub fn open(mut bundle: Bundle, additions: &Additions) -> Result<Self, BundleError> {
        let mut opened = Vec::new();
        for listed in LIST {
            opened.extend((listed.open)(&mut bundle, additions)?.map(|engine| (listed, engine)));
        }
        Ok(Self { bundle, opened })
    }

    pub fn chosen(&self, choice: EngineChoice) -> impl Iterator<Item = (&'static Listed, &dyn Engine)> {
        self.opened
            .iter()
            .filter(move |(listed, _)| choice.includes(listed.name))
            .map(|(listed, engine)| (*listed, &**engine))
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.opened.iter().map(|(listed, _)| listed.name).collect()
    }

    /// Why the choice cannot be served, if it cannot.
    pub fn check(&self, choice: EngineChoice) -> Result<(), String> {
        match choice {
            EngineChoice::Only(name) if self.chosen(choice).next().is_none() => {
                Err(format!("this model has no {name} engine"))
            }
            _ => Ok(()),
        }
    }
}
