//! Hashes of words and features. Trained files hold them, so they must never change.

pub type Key = u32;

/// FNV-1a.
pub const fn key(text: &str) -> Key {
    let (mut hash, mut at): (Key, usize) = (0x811c_9dc5, 0);
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as Key).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash
}

pub fn join(first: Key, second: Key) -> Key {
    let product = (u64::from(first) << 32 | u64::from(second)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as Key
}

pub fn sequence(name: Key, parts: impl IntoIterator<Item = Key>) -> Key {
    parts.into_iter().fold(name, join)
}

/// The key of a named feature and its values: `named!("unit", unit, is_last)`.
macro_rules! named {
    ($name:literal $(, $part:expr)*) => {
        $crate::engine::template::key::sequence(const { $crate::engine::template::key::key($name) }, [$($part as u32),*])
    };
}
pub(super) use named;
