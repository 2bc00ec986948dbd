//! Opens a model bundle, from a folder or from inside the binary, and checks it.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::Model;
use super::manifest::{Calibration, Checksums, Manifest, NetworkManifest, TEMPLATES};
use crate::language::Language;

pub(super) const MANIFEST: &str = "manifest.json";

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/models/default");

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

/// Where a bundle's files are. `None` is inside the binary.
pub(super) struct Folder<'a>(Option<&'a Path>);

pub(super) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).join("")
}

/// ONNX Runtime's bindings must own what they read, so the binary's own pages need not stay in memory beside the copy.
fn moved_out(built_in: &'static [u8]) -> Arc<[u8]> {
    let copy = built_in.into();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const LARGEST_PAGE: usize = 1 << 16;
        let pages = built_in.get(built_in.as_ptr().align_offset(LARGEST_PAGE)..).unwrap_or_default();
        #[allow(unsafe_code)]
        // SAFETY: these are whole pages of read-only data, which a later read maps from the binary again.
        unsafe {
            libc::madvise(
                pages.as_ptr().cast_mut().cast(),
                pages.len() / LARGEST_PAGE * LARGEST_PAGE,
                libc::MADV_DONTNEED,
            );
        }
    }
    copy
}

impl Folder<'_> {
    pub fn path(&self) -> &Path {
        self.0.unwrap_or(Path::new("built-in"))
    }

    pub fn fault(&self, file: impl AsRef<Path>, cause: impl ToString) -> BundleError {
        BundleError::new(&self.path().join(file), cause)
    }

    fn read(&self, file: &Path) -> Result<Arc<[u8]>, BundleError> {
        let content = match self.0 {
            Some(folder) => fs::read(folder.join(file)).map(Arc::from),
            None => {
                BUILT_IN.get_file(file).map(|file| moved_out(file.contents())).ok_or(io::ErrorKind::NotFound.into())
            }
        };
        content.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => self.fault(file, "the file is missing"),
            _ => self.fault(file, error),
        })
    }

    pub fn checked_files(&self, folder: &str, listed: &Checksums) -> Result<HashMap<String, Arc<[u8]>>, BundleError> {
        let mut names = listed.keys().map(String::as_str).chain(Some(folder).filter(|folder| !folder.is_empty()));
        if let Some(name) = names.find(|name| Path::new(name).file_name() != Some(name.as_ref())) {
            return Err(self.fault(MANIFEST, format!("{name:?} is not a plain file name")));
        }
        let checked = listed.iter().map(|(name, checksum)| {
            let file = Path::new(folder).join(name);
            let bytes = self.read(&file)?;
            // The built-in files are part of the program, and a test checks them.
            if self.0.is_some() && sha256(&bytes) != *checksum {
                return Err(self.fault(file, "the file is damaged or incomplete: its checksum is not the manifest's"));
            }
            Ok((name.clone(), bytes))
        });
        checked.collect()
    }
}

pub struct Bundle {
    pub id: String,
    pub models: Vec<Arc<Model>>,
    /// With the path by which to name a fault in it. The template engine takes it.
    pub templates: Option<(PathBuf, Arc<[u8]>)>,
}

impl Bundle {
    /// The bundle in `folder`, or else the built-in one. With a `language`, the other networks are not read.
    pub fn open(folder: Option<&Path>, language: Option<Language>) -> Result<Self, BundleError> {
        let folder = Folder(folder);
        let manifest =
            Manifest::parse(&folder.read(MANIFEST.as_ref())?).map_err(|cause| folder.fault(MANIFEST, cause))?;
        if manifest.networks.is_empty() {
            return Err(folder.fault(MANIFEST, "it lists no network"));
        }
        let templates = folder.checked_files("", &manifest.files)?.remove(TEMPLATES);
        let is_needed = |network: &NetworkManifest| language.is_none_or(|own| network.languages.contains(&own));
        let models =
            manifest.networks.into_iter().filter(is_needed).map(|network| Model::load(&folder, network).map(Arc::new));
        Ok(Self {
            id: manifest.id,
            models: models.try_collect()?,
            templates: templates.map(|bytes| (folder.path().join(TEMPLATES), bytes)),
        })
    }
}

/// A reader never sees the file half written.
pub fn write_whole(file: &Path, content: &[u8]) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut partial = builder.tempfile_in(std::path::absolute(file)?.parent().unwrap_or(file))?;
    partial.write_all(content)?;
    Ok(partial.persist(file).map(drop)?)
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

/// `network` is its place among the bundle's.
pub fn store_calibration(folder: &Path, network: usize, calibration: &Calibration) -> Result<(), BundleError> {
    change_manifest(folder, |manifest| {
        let own = match manifest.contains_key("networks") {
            true => manifest["networks"].get_mut(network).and_then(Value::as_object_mut),
            false => Some(manifest),
        };
        own.ok_or(io::Error::other("it has no such network"))?
            .insert("calibration".into(), serde_json::to_value(calibration)?);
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
