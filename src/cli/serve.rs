//! `showwork serve`

use std::io::{IsTerminal, stderr};

use super::Outcome;
use super::model::ModelFlags;
use crate::server::{self, Service};

#[derive(clap::Args)]
pub struct Serve {
    /// The address to listen on
    #[arg(long, env = "SHOWWORK_HOST", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes a free one
    #[arg(long, env = "SHOWWORK_PORT", default_value_t = 8080)]
    port: u16,
    #[command(flatten)]
    model: ModelFlags,
}

impl Serve {
    pub fn run(self) -> Outcome {
        tracing_subscriber::fmt().with_writer(stderr).with_ansi(stderr().is_terminal()).with_target(false).init();
        let (pool, bundle) = self.model.pool()?;
        Ok(server::serve(Service { pool, bundle, device: self.model.device }, &self.host, self.port)?)
    }
}
