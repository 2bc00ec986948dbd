//! Opens a model bundle, from a folder or from inside the binary, and checks it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use itertools::Itertools;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use tokenizers::Tokenizer;

use super::manifest::{Calibration, Manifest};
use crate::formula::Formula;
use crate::math::Token;
use crate::text::{QUANTITY_MARK, READER_VERSION};

const MANIFEST: &str = "manifest.json";
const TOKENIZER: &str = "tokenizer.json";
pub const TEMPLATES: &str = "templates.bin";
/// The symbol that stands for any constant outside a decoder's vocabulary.
const OTHER_CONSTANT: &str = "?";

macro_rules! embedded {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../../models/default/", $name)))),*] };
}
static EMBEDDED: &[(&str, &[u8])] = embedded![
    "manifest.json",
    "tokenizer.json",
    "templates.bin",
    "weights.safetensors",
    "encoder.int8.onnx",
    "encoder.float.onnx",
    "step.int8.onnx",
    "step.float.onnx",
    "merge.int8.onnx",
    "merge.float.onnx",
    "scorer.int8.onnx",
    "scorer.float.onnx"
];

#[derive(Debug, thiserror::Error)]
#[error("cannot use the model: {}: {cause}", file.display())]
pub struct BundleError {
    file: PathBuf,
    cause: String,
}

impl BundleError {
    pub fn new(file: &Path, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), cause: cause.to_string() }
    }
}

pub struct Bundle {
    pub manifest: Manifest,
    pub tokenizer: Tokenizer,
    /// The decoder's vocabulary. `None` is "other constant".
    pub symbols: Vec<Option<Token>>,
    /// In the model's order.
    pub formulas: Vec<&'static Formula>,
    folder: PathBuf,
    files: HashMap<String, Arc<[u8]>>,
}

pub(super) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).join("")
}

impl Bundle {
    /// The bundle in `folder`, or else the built-in one.
    pub fn open(folder: Option<&Path>) -> Result<Self, BundleError> {
        match folder {
            Some(folder) => Self::load(folder, |name| fs::read(folder.join(name)).map(Arc::from)),
            None => Self::load(Path::new("built-in"), |name| {
                EMBEDDED
                    .iter()
                    .find(|(file, _)| *file == name)
                    .map(|(_, bytes)| Arc::from(*bytes))
                    .ok_or(io::ErrorKind::NotFound.into())
            }),
        }
    }

    fn load(folder: &Path, read: impl Fn(&str) -> io::Result<Arc<[u8]>>) -> Result<Self, BundleError> {
        let fault = |file: &str, cause: String| BundleError { file: folder.join(file), cause };
        let read = |file: &str| {
            read(file).map_err(|error| {
                fault(
                    file,
                    if error.kind() == io::ErrorKind::NotFound {
                        "the file is missing".into()
                    } else {
                        error.to_string()
                    },
                )
            })
        };
        let in_manifest = |cause| fault(MANIFEST, cause);
        let manifest = Manifest::parse(&read(MANIFEST)?).map_err(in_manifest)?;
        if manifest.reader_version > READER_VERSION {
            return Err(in_manifest(format!(
                "it was trained with reader version {}, newer than this release's; upgrade showwork",
                manifest.reader_version
            )));
        }
        let mut files = HashMap::new();
        for (name, checksum) in &manifest.files {
            if Path::new(name).file_name() != Some(name.as_ref()) {
                return Err(in_manifest(format!("{name:?} is not a plain file name")));
            }
            let bytes = read(name)?;
            if sha256(&bytes) != *checksum {
                return Err(fault(
                    name,
                    "the file is damaged or incomplete: its checksum is not the manifest's".into(),
                ));
            }
            files.insert(name.clone(), bytes);
        }
        let tokenizer = files.remove(TOKENIZER).ok_or_else(|| in_manifest(format!("it does not list {TOKENIZER}")))?;
        let tokenizer =
            read_tokenizer(&tokenizer, manifest.quantity_token).map_err(|cause| fault(TOKENIZER, cause.to_string()))?;
        let symbols = manifest.symbols.iter().map(|symbol| match symbol.parse() {
            _ if symbol == OTHER_CONSTANT => Ok(None),
            Ok(Token::Quantity(_)) | Err(_) => {
                Err(in_manifest(format!("{symbol:?} is not an operator, unknown or constant")))
            }
            Ok(token) => Ok(Some(token)),
        });
        let formulas = manifest.formulas.iter().map(|id| {
            Formula::by_id(id).ok_or_else(|| {
                in_manifest(format!("the formula {id:?} is not in this release's catalogue; upgrade showwork"))
            })
        });
        let (symbols, formulas) = (symbols.try_collect()?, formulas.try_collect()?);
        Ok(Self { manifest, tokenizer, symbols, formulas, folder: folder.to_owned(), files })
    }

    pub fn fault(&self, file: &str, cause: impl ToString) -> BundleError {
        BundleError::new(&self.folder.join(file), cause)
    }

    /// Hands over a file that no graph needs.
    pub fn take(&mut self, name: &str) -> Option<Arc<[u8]>> {
        self.files.remove(name)
    }

    pub(super) fn file(&self, name: &str) -> Result<&[u8], BundleError> {
        self.files
            .get(name)
            .map(|bytes| &**bytes)
            .ok_or_else(|| self.fault(MANIFEST, format!("it does not list {name}")))
    }

    /// The files that graphs may refer to as external data.
    pub(super) fn weight_files(&self) -> impl Iterator<Item = (&String, &Arc<[u8]>)> {
        self.files.iter().filter(|(name, _)| !name.ends_with(".onnx"))
    }
}

fn read_tokenizer(json: &[u8], quantity_token: u32) -> tokenizers::Result<Tokenizer> {
    let mut tokenizer = Tokenizer::from_bytes(json)?;
    tokenizer.with_padding(None).with_truncation(None)?;
    let probe = tokenizer.encode(QUANTITY_MARK.to_string(), true)?;
    if probe.get_ids().iter().skip(1).filter(|id| **id == quantity_token).count() != 1 {
        return Err("it does not turn U+FFFC into the manifest's quantity_token, after a start token".into());
    }
    Ok(tokenizer)
}

/// A reader never sees the file half written.
pub fn write_whole(file: &Path, content: &[u8]) -> io::Result<()> {
    let partial = file.with_added_extension("partial");
    fs::write(&partial, content)?;
    fs::rename(&partial, file).inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// Keeps every field that `change` leaves alone.
fn change_manifest(
    folder: &Path,
    change: impl FnOnce(&mut Map<String, Value>) -> io::Result<()>,
) -> Result<(), BundleError> {
    let file = folder.join(MANIFEST);
    let rewrite = || {
        let mut manifest = serde_json::from_slice(&fs::read(&file)?)?;
        change(&mut manifest)?;
        write_whole(&file, (serde_json::to_string_pretty(&manifest)? + "\n").as_bytes())
    };
    rewrite().map_err(|error| BundleError::new(&file, error))
}

pub fn store_calibration(folder: &Path, calibration: &Calibration) -> Result<(), BundleError> {
    change_manifest(folder, |manifest| {
        manifest.insert("calibration".into(), serde_json::to_value(calibration)?);
        Ok(())
    })
}

/// Adds a file to the bundle in `folder`, or replaces it.
pub fn store_file(folder: &Path, name: &str, content: &[u8]) -> Result<(), BundleError> {
    change_manifest(folder, |manifest| {
        let files =
            manifest.get_mut("files").and_then(Value::as_object_mut).ok_or(io::Error::other("it lists no files"))?;
        files.insert(name.into(), sha256(content).into());
        write_whole(&folder.join(name), content)
    })
}
