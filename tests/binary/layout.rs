//! The shape of `src`, which `docs/architecture.md` describes.

use std::path::{Path, PathBuf};

use itertools::Itertools;

/// A folder may import only those before it.
const LAYERS: [&str; 16] = [
    "math",
    "language",
    "units",
    "text",
    "formula",
    "runtime",
    "engine",
    "solver",
    "explain",
    "tutor",
    "service",
    "api",
    "worksheet",
    "server",
    "lab",
    "cli",
];
const MAX_CHINESE_LINES: usize = 60;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Each file of a folder of `src`, without its tests.
fn code(layer: &str) -> Vec<(PathBuf, String)> {
    let is_test = |path: &Path| {
        path.iter().rev().take(2).any(|part| ["tests", "tests.rs", "properties.rs"].iter().any(|name| part == *name))
    };
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer))
        .into_iter()
        .filter(|path| !is_test(path));
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        (path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
    };
    files.map(read).collect()
}

fn naming(layer: &str, name: &str) -> Vec<PathBuf> {
    let path = regex::Regex::new(&format!(r"(?:^|[^a-z_]){name}\b")).unwrap();
    code(layer).into_iter().filter(|(_, text)| path.is_match(text)).map(|(file, _)| file).collect()
}

#[test]
fn imports_point_one_way() {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src")
        .read_dir()
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_dir());
    assert_eq!(
        folders.map(|entry| entry.file_name().into_string().unwrap()).sorted().collect_vec(),
        LAYERS.iter().sorted().copied().collect_vec()
    );
    for (place, layer) in LAYERS[..LAYERS.len() - 1].iter().enumerate() {
        let later = LAYERS[place + 1..].join("|");
        let wrong = naming(layer, &format!(r"crate::(?:\{{[^}}]*\b)?(?:{later})"));
        assert!(wrong.is_empty(), "{wrong:?} import a folder that comes after {layer}");
    }
}

#[test]
fn each_framework_stays_in_its_folder() {
    for (framework, home) in [("ort::", "runtime"), ("axum::", "server")] {
        let users = LAYERS.into_iter().filter(|layer| !naming(layer, &format!("{framework}[a-z_A-Z]+")).is_empty());
        assert_eq!(users.collect_vec(), [home]);
    }
}

#[test]
fn chinese_is_kept_in_the_language_files() {
    let is_chinese = |line: &&str| line.contains(|c| ('\u{4e00}'..='\u{9fff}').contains(&c));
    let counts = LAYERS.into_iter().flat_map(code).map(|(path, text)| (text.lines().filter(is_chinese).count(), path));
    let counts = counts.filter(|(count, _)| *count > 0).collect_vec();
    assert!(counts.iter().map(|(count, _)| count).sum::<usize>() <= MAX_CHINESE_LINES, "{counts:#?}");
}
