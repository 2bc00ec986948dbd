//! Text that remembers where each of its characters stood in the text as it was sent.

use std::ops::Range;

use regex::{Captures, Regex};

use crate::language::{Language, rules};

#[derive(Debug, Default)]
pub struct Tracked {
    text: String,
    /// Per byte of `text`, in Unicode scalar values of the original.
    origins: Vec<Range<usize>>,
}

/// A match with what stands on either side of it, since `regex` has no look-around.
pub struct Found<'a> {
    pub groups: Captures<'a>,
    pub before: &'a str,
    pub after: &'a str,
}

impl Tracked {
    pub fn new(raw: &str) -> Self {
        let mut tracked = Self::default();
        for (index, character) in raw.chars().enumerate() {
            tracked.push(character.encode_utf8(&mut [0; 4]), index..index + 1);
        }
        tracked
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where a non-empty range of bytes came from.
    pub fn origin(&self, bytes: Range<usize>) -> Range<usize> {
        self.origins[bytes.start].start..self.origins[bytes.end - 1].end
    }

    fn push(&mut self, text: &str, origin: Range<usize>) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }

    fn copy(&mut self, from: &Self, bytes: Range<usize>) {
        self.text.push_str(&from.text[bytes.clone()]);
        self.origins.extend_from_slice(&from.origins[bytes]);
    }

    /// Puts `words` in place of a range of bytes. They take the origin of what stands there.
    pub fn splice(&mut self, bytes: Range<usize>, words: &str) {
        let origin = self.origins.get(bytes.start).cloned().unwrap_or_default();
        self.origins.splice(bytes.clone(), std::iter::repeat_n(origin, words.len()));
        self.text.replace_range(bytes, words);
    }

    /// Replaces each match for which `replacement` gives something. Only the group `it` is replaced, if there is one.
    pub fn rewrite(&mut self, pattern: &Regex, mut replacement: impl FnMut(&Found) -> Option<String>) {
        // Most rules match nothing, and this finds that out without allocating their groups.
        if !pattern.is_match(&self.text) {
            return;
        }
        let (mut next, mut copied) = (Self::default(), 0);
        for groups in pattern.captures_iter(&self.text) {
            let bytes = groups.name("it").unwrap_or(groups.get_match()).range();
            let found = Found { groups, before: &self.text[..bytes.start], after: &self.text[bytes.end..] };
            if let Some(text) =
                replacement(&found).filter(|text| !bytes.is_empty() && *text != self.text[bytes.clone()])
            {
                next.copy(self, copied..bytes.start);
                copied = bytes.end;
                next.push(&text, self.origin(bytes));
            }
        }
        if copied > 0 {
            next.copy(self, copied..self.text.len());
            *self = next;
        }
    }

    /// Replaces each match with `template`, in which `${1}` is the first group.
    pub fn replace(&mut self, pattern: &Regex, template: &str) {
        self.rewrite(pattern, |found| {
            let mut text = String::new();
            found.groups.expand(template, &mut text);
            Some(text)
        });
    }
}

/// Ordered rewrites: a pattern and its template.
pub struct Rules(Vec<(Regex, &'static str)>);

impl Rules {
    pub fn new(rules: &[(&str, &'static str)]) -> Self {
        Self(rules.iter().map(|(pattern, template)| (crate::compile(pattern), *template)).collect())
    }

    /// Both languages' rules under one key.
    pub fn of(key: &str) -> Self {
        Self(Language::ALL.into_iter().flat_map(|language| rules(language, key)).collect())
    }

    pub fn apply(&self, text: &mut Tracked) {
        for (pattern, template) in &self.0 {
            text.replace(pattern, template);
        }
    }
}
