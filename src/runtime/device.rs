//! Where the graphs run, and in which precision.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

/// The loader's own words on Linux, and ONNX Runtime's on Windows.
static MISSING_LIBRARY: LazyLock<Regex> =
    crate::pattern!(r#"([^\s/]+): cannot open shared object file|depends on "([^"]+)" which is missing"#);
const NO_KERNELS: &str = "no kernel image is available";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Device {
    Cpu,
    Cuda(u16),
}

/// `None` is `auto`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DeviceChoice(pub Option<Device>);

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Precision {
    Int8,
    Float,
}

/// CUDA fails while a graph opens or runs, so its message blames the graph. This names the real cause where it shows.
pub fn cuda_fault(message: &str) -> String {
    match MISSING_LIBRARY.captures(message).map(|found| found.extract()) {
        Some((_, [library])) => format!(
            "the library {library}, which CUDAExecutionProvider needs, was not found; install NVIDIA's driver, CUDA and \
             cuDNN in the versions that this ONNX Runtime was built for"
        ),
        None if message.contains(NO_KERNELS) => format!("this ONNX Runtime was not built for this GPU: {NO_KERNELS}"),
        None => message.to_owned(),
    }
}

impl Device {
    pub fn execution_provider(self) -> &'static str {
        match self {
            Self::Cpu => "CPUExecutionProvider",
            Self::Cuda(_) => "CUDAExecutionProvider",
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpu => write!(f, "cpu"),
            Self::Cuda(number) => write!(f, "cuda:{number}"),
        }
    }
}

impl FromStr for DeviceChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbered = || Some(Device::Cuda(text.strip_prefix("cuda:")?.parse().ok()?));
        Ok(Self(match text {
            "auto" => None,
            "cpu" => Some(Device::Cpu),
            "cuda" => Some(Device::Cuda(0)),
            _ => Some(numbered().ok_or("must be auto, cpu, cuda or cuda:N")?),
        }))
    }
}

impl Precision {
    pub fn name(self) -> &'static str {
        ["int8", "float"][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::cuda_fault;

    #[test]
    fn a_missing_library_is_named_and_the_model_is_not() {
        let message = "cannot use the model: encoder.float.onnx: Failed to load library /opt/providers_cuda.so with error: \
                       libcudnn.so.9: cannot open shared object file: No such file or directory";
        let cause = cuda_fault(message);
        assert!(cause.starts_with("the library libcudnn.so.9,") && !cause.contains("model"), "{cause}");
        assert_eq!(cuda_fault("out of memory"), "out of memory");
    }
}
