//! Finds the ONNX Runtime library and starts it.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ort::environment::Environment;
use ort::logging::LogLevel;

use super::install::{VERSION, announce, install, is_damaged};

const FILE_NAME: &str = match env::consts::OS.as_bytes() {
    b"windows" => "onnxruntime.dll",
    b"macos" => "libonnxruntime.dylib",
    _ => "libonnxruntime.so",
};

#[derive(Debug, thiserror::Error)]
#[error(
    "{0}\nTo supply ONNX Runtime yourself (1.22 or later), name its library with --onnxruntime or SHOWWORK_ONNXRUNTIME, \
     or put {FILE_NAME} beside this program. `pip install onnxruntime` leaves one in the package's capi folder."
)]
pub struct LibraryError(String);

/// Where the library may come from.
pub struct Library {
    /// The library, or a folder that holds it.
    pub path: Option<PathBuf>,
    pub may_install: bool,
}

/// The loaded library. A process has one.
#[derive(Clone)]
pub struct Runtime(pub(super) Environment);

/// The makers' builds report usage by default, and the input is children's text. Must be called before the process
/// starts any thread.
pub fn switch_off_telemetry() {
    // SAFETY: no other thread exists yet that could read the environment.
    #[allow(unsafe_code)]
    unsafe {
        env::set_var("ORT_DISABLE_TELEMETRY", "1");
    }
}

/// The library in `folder`, with or without a version in its name.
fn library_in(folder: &Path) -> Option<PathBuf> {
    let (stem, extension) = FILE_NAME.split_once('.')?;
    let is_library =
        |name: &str| name.starts_with(&format!("{stem}.")) && name.split('.').any(|part| part == extension);
    let files = folder.read_dir().ok()?.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_library));
    files.map(|entry| entry.path()).min()
}

/// Loading a 64-bit ELF file that ends too soon kills the process with SIGBUS. Its table of sections comes last.
fn is_cut_short(library: &Path) -> Option<bool> {
    let (mut file, mut header) = (File::open(library).ok()?, [0; 64]);
    file.read_exact(&mut header).ok()?;
    let number =
        |at: usize, bytes: usize| header[at..at + bytes].iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte));
    let end = number(0x28, 8).saturating_add(number(0x3a, 2) * number(0x3c, 2));
    Some(header.starts_with(b"\x7fELF\x02\x01") && file.metadata().ok()?.len() < end)
}

/// Left alone, the library writes lines of its own shape into a JSON log.
fn log(level: LogLevel, _category: &str, _id: &str, _place: &str, message: &str) {
    if !matches!(level, LogLevel::Verbose | LogLevel::Info) {
        tracing::warn!("ONNX Runtime: {message}");
    }
}

impl Library {
    fn locate(&self) -> Result<PathBuf, String> {
        match &self.path {
            Some(folder) if folder.is_dir() => {
                return library_in(folder).ok_or(format!("{} holds no {FILE_NAME}", folder.display()));
            }
            Some(file) => {
                return file.canonicalize().map_err(|error| format!("cannot open {}: {error}", file.display()));
            }
            None => {}
        }
        if let Some(beside) = env::current_exe().ok().and_then(|program| library_in(program.parent()?)) {
            return Ok(beside);
        }
        let cache = dirs::cache_dir().map(|cache| cache.join("showwork").join(format!("onnxruntime-{VERSION}")));
        match cache.as_deref().and_then(library_in) {
            Some(found) if !found.ends_with(FILE_NAME) || !is_damaged(&found) => return Ok(found),
            Some(found) if self.may_install => announce(format_args!("{} is damaged.", found.display())),
            Some(found) => return Err(format!("{} is damaged, and installing it is switched off", found.display())),
            None if self.may_install => {}
            None => return Err("ONNX Runtime was not found, and installing it is switched off".into()),
        }
        let target = cache
            .ok_or("ONNX Runtime was not found, and this user has no cache folder to install it in")?
            .join(FILE_NAME);
        install(&target).map_err(|cause| format!("cannot install ONNX Runtime: {cause}"))?;
        Ok(target)
    }

    /// Call it once, after [`switch_off_telemetry`].
    pub fn start(&self) -> Result<Runtime, LibraryError> {
        let path = self.locate().map_err(LibraryError)?;
        let fault = |cause: String| LibraryError(format!("cannot load {}: {cause}", path.display()));
        if is_cut_short(&path) == Some(true) {
            return Err(fault("the file is cut short".into()));
        }
        let builder = ort::init_from(&path).map_err(|error| fault(error.to_string()))?;
        let builder = builder.with_name("showwork").with_telemetry(false).with_logger(Arc::new(log));
        let environment = builder.build().map_err(|error| fault(error.to_string()))?;
        environment.set_log_level(LogLevel::Warning);
        Ok(Runtime(environment))
    }
}
