//! One network of a bundle: its files, its tokenizer and what its numbers stand for.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use tokenizers::Tokenizer;

use super::BundleError;
use super::bundle::{Folder, MANIFEST};
use super::manifest::NetworkManifest;
use crate::formula::Formula;
use crate::math::Token;
use crate::text::{Feature, QUANTITY_MARK, READER_VERSION};

const TOKENIZER: &str = "tokenizer.json";
/// The symbol that stands for any constant outside a decoder's vocabulary.
const OTHER_CONSTANT: &str = "?";

pub struct Model {
    pub manifest: NetworkManifest,
    pub tokenizer: Tokenizer,
    /// The decoder's vocabulary. `None` is "other constant".
    pub symbols: Vec<Option<Token>>,
    /// In the model's order.
    pub formulas: Vec<&'static Formula>,
    pub features: Vec<&'static Feature>,
    path: PathBuf,
    files: HashMap<String, Arc<[u8]>>,
}

impl Model {
    pub(super) fn load(bundle: &Folder, manifest: NetworkManifest) -> Result<Self, BundleError> {
        let in_manifest = |cause: String| bundle.fault(MANIFEST, cause);
        let too_new = |what: String| in_manifest(format!("{what}; upgrade showwork"));
        if manifest.reader_version > READER_VERSION {
            let version = manifest.reader_version;
            return Err(too_new(format!("it was trained with reader version {version}, newer than this release's")));
        }
        let path = bundle.path().join(&manifest.folder);
        let mut files = bundle.checked_files(&manifest.folder, &manifest.files)?;
        let tokenizer = files.remove(TOKENIZER).ok_or_else(|| in_manifest(format!("it does not list {TOKENIZER}")))?;
        let tokenizer = read_tokenizer(&tokenizer, manifest.quantity_token)
            .map_err(|cause| BundleError::new(&path.join(TOKENIZER), cause))?;
        let symbols = manifest.symbols.iter().map(|symbol| match symbol.parse() {
            _ if symbol == OTHER_CONSTANT => Ok(None),
            Ok(Token::Quantity(_)) | Err(_) => {
                Err(in_manifest(format!("{symbol:?} is not an operator, unknown or constant")))
            }
            Ok(token) => Ok(Some(token)),
        });
        let formulas = manifest.formulas.iter().map(|id| {
            Formula::by_id(id).ok_or_else(|| too_new(format!("the formula {id:?} is not in this release's catalogue")))
        });
        let features = manifest
            .features
            .iter()
            .map(|name| Feature::named(name).ok_or_else(|| too_new(format!("this release has no feature {name:?}"))));
        let (symbols, formulas, features) = (symbols.try_collect()?, formulas.try_collect()?, features.try_collect()?);
        Ok(Self { manifest, tokenizer, symbols, formulas, features, path, files })
    }

    pub fn fault(&self, file: &str, cause: impl ToString) -> BundleError {
        BundleError::new(&self.path.join(file), cause)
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
