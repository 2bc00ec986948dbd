//! `include_dir!` does not tell Cargo which files it reads.

fn main() {
    for folder in ["src/language", "data/worlds", "models/default"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
