//! The text that the model reads: one mark per quantity, and one way to punctuate.

use std::sync::LazyLock;

use super::scan::Located;
use super::tracked::{Rules, Tracked};
use super::{QUANTITY_MARK, clean};
use crate::language::Language;

static PUNCTUATION: LazyLock<Rules> = LazyLock::new(|| {
    Rules::new(&[
        ("，", ","),
        ("[。!]", "."),
        ("[$£€¥₹] ?", "$$"),
        (r#"["《》]"#, ""),
        (r" ([,.?;:)])", "${1}"),
        (r"([,.?;:])[,.?;:]+", "${1}"),
        (r"^[ ,.?;:]+|[ ,.?;:]+$", ""),
    ])
});
static ENGLISH_SPACING: LazyLock<Rules> =
    LazyLock::new(|| Rules::new(&[(r"([a-z]{2}[,.?;:]|\u{fffc}[,.?;:]?)([a-z$])", "${1} ${2}")]));

pub fn mask(text: &str, readings: &[Located], language: Language) -> String {
    let (mut masked, mut copied) = (String::new(), 0);
    for (bytes, reading) in readings {
        masked.push_str(&text[copied..bytes.start]);
        masked.push(QUANTITY_MARK);
        masked.push_str(&reading.suffix);
        copied = bytes.end;
    }
    masked.push_str(&text[copied..]);

    let mut masked = Tracked::new(&masked);
    PUNCTUATION.apply(&mut masked);
    if language == Language::En {
        ENGLISH_SPACING.apply(&mut masked);
    }
    clean::tidy_spaces(&mut masked);
    masked.as_str().to_owned()
}
