//! The text that a cell shows, from its value, its number format and its fonts.

use calamine::Data;
use ssfmt::{DateSystem, FormatOptions};

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const LOWERED_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
/// Excel's own limit.
const MAX_FORMAT_CHARACTERS: usize = 255;
/// The number of the day after the year 9999.
const END_OF_DATES: f64 = 2_958_466.0;

/// What a font does to the meaning of text.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Look {
    #[default]
    Plain,
    Raised,
    Lowered,
    Struck,
}

impl Look {
    pub fn show(self, text: &str) -> String {
        let bare = text.trim();
        let in_digits = |digits: [char; 10]| -> Option<String> {
            bare.chars().map(|c| c.to_digit(10).map(|digit| digits[digit as usize])).collect()
        };
        let shown = match self {
            Self::Struck => return String::new(),
            Self::Raised if bare == "o" => Some("°".into()),
            // The ending of an ordinal, or a sign such as the degree's, means the same on the line.
            Self::Raised if bare.len() > 1 && !bare.contains(|c: char| c.is_ascii_digit()) => None,
            Self::Raised => in_digits(RAISED_DIGITS).or_else(|| Some(format!("^({bare})"))),
            Self::Lowered => in_digits(LOWERED_DIGITS),
            Self::Plain => None,
        };
        shown.map_or_else(|| text.to_owned(), |shown| text.replacen(bare, &shown, 1))
    }
}

/// `code` is the workbook's own for this id. Built-in dates follow the reader's country, so they become ISO dates.
pub fn format_code(id: u32, code: Option<&str>) -> Option<&str> {
    match id {
        14 | 27..=31 | 36 | 50..=54 | 57 | 58 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd h:mm"),
        32..=35 | 55 | 56 => Some("h:mm:ss"),
        _ => code.or_else(|| ssfmt::format_code_from_id(id)),
    }
}

/// To the 15 digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3 and a long id stays whole.
fn general(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

pub fn value_text(value: Data, code: Option<&str>, is_1904: bool) -> String {
    let number = match value {
        Data::Int(number) => number as f64,
        Data::Float(number) => number,
        Data::DateTime(moment) if (0.0..END_OF_DATES).contains(&moment.as_f64()) => moment.as_f64(),
        Data::DateTime(moment) => return general(moment.as_f64()),
        Data::Bool(truth) => return truth.to_string().to_uppercase(),
        Data::String(text) => return text,
        other => return other.to_string(),
    };
    let is_usable = |code: &&str| {
        !code.eq_ignore_ascii_case("general") && *code != "@" && code.chars().count() <= MAX_FORMAT_CHARACTERS
    };
    let date_system = if is_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };
    let formatted = code.filter(|code| is_usable(code) && number.abs() < 1e15);
    let formatted = formatted.and_then(|code| ssfmt::format(number, code, &options).ok());
    formatted.map_or_else(|| general(number), |text| text.trim().to_owned())
}
