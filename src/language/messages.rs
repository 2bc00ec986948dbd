//! What showwork says, as Fluent messages.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::Language;

static BUNDLES: [LazyLock<FluentBundle<FluentResource>>; 2] =
    [LazyLock::new(|| load(Language::Zh)), LazyLock::new(|| load(Language::En))];

fn load(language: Language) -> FluentBundle<FluentResource> {
    let mut bundle =
        FluentBundle::new_concurrent(Vec::from_iter(language.code().parse::<unic_langid::LanguageIdentifier>()));
    bundle.set_use_isolating(false);
    for (_, text) in language.files("ftl") {
        let resource = FluentResource::try_new(text.to_owned()).expect("the tests parse every message");
        bundle.add_resource(resource).expect("the tests find a key that is used twice");
    }
    bundle
}

/// Something to say, before its language is known.
#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    key: String,
    arguments: Vec<(&'static str, String)>,
}

impl Message {
    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), arguments: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.arguments.push((name, value.to_string()));
        self
    }

    pub fn text(&self, language: Language) -> String {
        let bundle = &BUNDLES[language as usize];
        let arguments: FluentArgs = self.arguments.iter().map(|(name, value)| (*name, value.as_str())).collect();
        let (pattern, mut errors) = (bundle.get_message(&self.key).and_then(|message| message.value()), Vec::new());
        let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned());
        debug_assert!(text.is_some() && errors.is_empty(), "{}: {errors:?}", self.key);
        text.unwrap_or_else(|| self.key.clone())
    }
}

/// `say!(language, "key", name = value)`
macro_rules! say {
    ($language:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::Message::new($key)$(.with(stringify!($name), &$value))*.text($language)
    };
}
pub(crate) use say;

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn both_languages_have_every_message() {
        let key = crate::compile(r"(?m)^([a-z][a-z0-9_-]*) =");
        let keys = |language: Language| {
            let found = language.files("ftl").flat_map(|(_, text)| key.captures_iter(text));
            found.map(|found| found[1].to_owned()).sorted().collect_vec()
        };
        assert_eq!(keys(Language::Zh), keys(Language::En));
        for (language, key) in itertools::iproduct!(Language::ALL, keys(Language::En)) {
            assert!(BUNDLES[language as usize].has_message(&key), "{key}");
        }
    }
}
