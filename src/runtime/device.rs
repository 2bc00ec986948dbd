//! Where the graphs run, and in which precision.

use std::fmt;
use std::str::FromStr;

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
