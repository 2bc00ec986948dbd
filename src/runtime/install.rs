//! Installs the makers' pinned build of ONNX Runtime, from their wheel on the user's own package index.

use std::env::consts::{ARCH, OS};
use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use super::bundle::sha256;

pub const VERSION: &str = "1.32.0";

struct Wheel {
    system: (&'static str, &'static str),
    platform: &'static str,
    sha256: &'static str,
    library: &'static str,
    /// The library's CRC-32, as the wheel lists it. It is quick enough to check at every start.
    crc: u32,
}

/// The library needs no Python, so one Python version's wheel serves everybody.
const PYTHON: &str = "3.12";
const WHEELS: &[Wheel] = &[
    Wheel {
        system: ("linux", "x86_64"),
        platform: "manylinux_2_28_x86_64",
        sha256: "99e1074c4b2197accd5073052a465361be17b89c093b8ffb6e6bd8f986c52df8",
        library: "libonnxruntime.so.1.32.0",
        crc: 0x6bf0_2b7c,
    },
    Wheel {
        system: ("linux", "aarch64"),
        platform: "manylinux_2_28_aarch64",
        sha256: "e36c187006e7a7c8b8d6d57f1a209dd63f52430dca6c282b177718ad6b841054",
        library: "libonnxruntime.so.1.32.0",
        crc: 0x7ab5_8f20,
    },
    Wheel {
        system: ("macos", "aarch64"),
        platform: "macosx_14_0_arm64",
        sha256: "d52510bbbcc880c13b826f7d75cdf33ac5cf0bb864d960000fc29ce73f0cb83e",
        library: "libonnxruntime.1.32.0.dylib",
        crc: 0xd33d_d29b,
    },
    Wheel {
        system: ("windows", "x86_64"),
        platform: "win_amd64",
        sha256: "efe7456952c243a05a53d5b8732953625144642c2f3989094277f6217f0c0c40",
        library: "onnxruntime.dll",
        crc: 0x20d8_95b3,
    },
];
const PIP_COMMANDS: &[(&str, &[&str])] =
    &[("python3", &["-m", "pip"]), ("python", &["-m", "pip"]), ("pip3", &[]), ("pip", &[])];

fn download(wheel: &Wheel, folder: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let pip = |&(program, arguments): &(&str, &[&str])| {
        let mut command = Command::new(program);
        // `python -m` imports from the working folder, so it must not be the user's.
        command.args(arguments).current_dir(folder).stdin(Stdio::null());
        command
    };
    let works =
        |candidate: &&(&str, &[&str])| pip(candidate).arg("--version").output().is_ok_and(|run| run.status.success());
    let run = pip(PIP_COMMANDS.iter().find(works).ok_or("pip was not found")?)
        .args(["download", "--no-deps", "--only-binary=:all:", "--implementation=cp", "--dest=."])
        .args(["--python-version", PYTHON, "--platform", wheel.platform, &format!("onnxruntime=={VERSION}")])
        .output()?;
    if !run.status.success() {
        return Err(format!("pip download failed: {}", String::from_utf8_lossy(&run.stderr).trim()).into());
    }
    let mut files = folder.read_dir()?.flatten().map(|entry| entry.path());
    Ok(fs::read(files.find(|path| path.extension().is_some_and(|kind| kind == "whl")).ok_or("pip left no wheel")?)?)
}

fn wheel() -> Option<&'static Wheel> {
    WHEELS.iter().find(|wheel| wheel.system == (OS, ARCH))
}

/// Whether a file in the place of [`install`]'s is not the library that it writes.
pub fn is_damaged(installed: &Path) -> bool {
    let crc = || -> io::Result<u32> {
        let mut sum = flate2::CrcWriter::new(io::sink());
        io::copy(&mut io::BufReader::with_capacity(1 << 16, fs::File::open(installed)?), &mut sum)?;
        Ok(sum.crc().sum())
    };
    wheel().is_some_and(|wheel| crc().is_ok_and(|crc| crc != wheel.crc))
}

pub fn install(target: &Path) -> Result<(), Box<dyn Error>> {
    let wheel = wheel().ok_or(format!("no build is pinned for {OS} on {ARCH}"))?;
    let folder = target.parent().ok_or("the cache has no folder")?;
    announce(format_args!(
        "Installing ONNX Runtime {VERSION} into {} with `pip download`. This happens once; --no-install prevents it.",
        folder.display()
    ));
    fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let scratch = tempfile::tempdir_in(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let archive = download(wheel, scratch.path())?;
    let found = sha256(&archive);
    if found != wheel.sha256 {
        return Err(format!("the wheel's checksum is {found}, not the pinned {}", wheel.sha256).into());
    }
    // Renamed into place, so that another process never loads half a library.
    let partial = scratch.path().join("library");
    let mut archive = zip::ZipArchive::new(io::Cursor::new(archive))?;
    let mut file = fs::File::create(&partial)?;
    io::copy(&mut archive.by_name(&format!("onnxruntime/capi/{}", wheel.library))?, &mut file)?;
    file.sync_all()?;
    drop(file);
    fs::rename(partial, target)?;
    announce(format_args!("Checksum verified; ONNX Runtime is installed."));
    Ok(())
}

/// Into the log, where the command keeps one.
pub fn announce(news: std::fmt::Arguments) {
    if tracing::dispatcher::has_been_set() { tracing::info!("{news}") } else { drop(writeln!(io::stderr(), "{news}")) }
}
