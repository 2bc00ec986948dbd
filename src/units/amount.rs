//! A number with the word or sign of its unit.

/// Takes a word that ends in s.
fn singular(plural: &str) -> &str {
    let doubled = ["xes", "ches", "shes", "sses", "buses"].iter().any(|ending| plural.ends_with(ending));
    // Words such as "cherries" and "glass" are left as they are.
    if plural.ends_with("ies") || plural.ends_with("ss") {
        plural
    } else {
        &plural[..plural.len() - 1 - usize::from(doubled)]
    }
}

pub fn with_unit(number: String, unit: Option<&str>) -> String {
    match unit {
        None => number,
        Some(sign @ ("$" | "£" | "€" | "¥" | "₹")) => match number.split_once('.') {
            Some((_, cents)) if cents.len() == 1 => format!("{sign}{number}0"),
            _ => format!("{sign}{number}"),
        },
        Some("p") => format!("{number}p"),
        Some(unit) if number == "1" && unit.ends_with('s') && unit.len() > 3 => format!("1 {}", singular(unit)),
        Some(unit) if unit.starts_with(|c: char| c.is_ascii_alphabetic()) => format!("{number} {unit}"),
        Some(unit) => format!("{number}{unit}"),
    }
}
