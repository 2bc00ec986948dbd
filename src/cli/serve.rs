//! `showwork serve`, and `showwork health`, which asks it whether it is ready.

use std::io::{BufRead, BufReader, IsTerminal, Write, stderr};
use std::net::TcpStream;
use std::path::PathBuf;
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::NonBlockingBuilder;

use super::model::ModelFlags;
use super::{Failure, Outcome, Reported};
use crate::server::{self, Keys, Settings, Timeouts};
use crate::service::Capacity;

/// Lines held for a slow reader of the log. Beyond them, lines are dropped and requests go on.
const LOG_BACKLOG: usize = 16_384;
const HOUR_MS: u64 = 3_600_000;
const HEADER_TIMEOUT_MS: u64 = 15_000;
/// Load balancers keep an idle connection for up to 600 s, and a request is lost if the server closes it first.
const IDLE_TIMEOUT_MS: u64 = 620_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct Address {
    /// The address to listen on
    #[arg(long, env = "SHOWWORK_HOST", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes a free one
    #[arg(long, env = "SHOWWORK_PORT", default_value_t = 8080)]
    port: u16,
}

#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    address: Address,
    /// Requests that may wait for a solver; more get 429
    #[arg(long, env = "SHOWWORK_QUEUE_LENGTH", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..))]
    queue_length: u16,
    /// Decisions kept in memory for problems that come again; 0 switches the cache off
    #[arg(long, env = "SHOWWORK_CACHE_SIZE", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    cache_size: u32,
    /// Time to read a request's body and answer it; after that it gets 504
    #[arg(long, env = "SHOWWORK_DEADLINE_MS", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=HOUR_MS))]
    deadline_ms: u64,
    /// Time for a request's headers to arrive, and for a client to go on reading its reply [default: 15000]
    #[arg(long, env = "SHOWWORK_HEADER_TIMEOUT_MS", value_parser = clap::value_parser!(u64).range(1..=HOUR_MS))]
    header_timeout_ms: Option<u64>,
    /// Time that a connection may stay idle after a reply [default: --header-timeout-ms if given, or else 620000]
    #[arg(long, env = "SHOWWORK_IDLE_TIMEOUT_MS", value_parser = clap::value_parser!(u64).range(1..=24 * HOUR_MS))]
    idle_timeout_ms: Option<u64>,
    /// Time after SIGTERM for which it is not ready but still takes requests
    #[arg(long, env = "SHOWWORK_SHUTDOWN_DELAY_MS", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(..=HOUR_MS))]
    shutdown_delay_ms: u64,
    /// Bearer keys for /v1, separated by commas [default: none is needed]
    #[arg(long, env = "SHOWWORK_API_KEYS", hide_env_values = true, value_name = "KEYS")]
    api_keys: Option<String>,
    /// A file of bearer keys, one a line
    #[arg(long, env = "SHOWWORK_API_KEYS_FILE", value_name = "FILE")]
    api_keys_file: Option<PathBuf>,
    /// Origins whose pages may call the API, separated by commas; * is any
    #[arg(long, env = "SHOWWORK_CORS_ORIGINS", value_delimiter = ',', value_parser = origin, value_name = "ORIGINS")]
    cors_origins: Vec<String>,
    /// The form of the log, on standard error
    #[arg(long, env = "SHOWWORK_LOG_FORMAT", default_value = "text")]
    log_format: LogFormat,
    /// off, error, warn, info or debug, which adds probes and scrapes
    #[arg(long, env = "SHOWWORK_LOG_LEVEL", default_value = "info")]
    log_level: LevelFilter,
    #[command(flatten)]
    model: ModelFlags,
}

fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_host =
        |host: &str| !host.is_empty() && host.bytes().all(|byte| byte.is_ascii_graphic() && !b"/*".contains(&byte));
    let is_sound =
        ["", "*"].contains(&origin.as_str()) || origin.split_once("://").is_some_and(|(_, host)| is_host(host));
    is_sound.then_some(origin).ok_or("must be * or an origin such as https://app.example")
}

impl Serve {
    /// A source of keys that turns out empty must not leave the API open.
    fn keys(&self) -> Result<Keys, Failure> {
        let read =
            |file: &PathBuf| std::fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()));
        let from_file = self.api_keys_file.as_ref().map(read).transpose()?;
        let lines = from_file.iter().flat_map(|text| text.trim_start_matches('\u{feff}').split(['\n', '\r']));
        let keys = self.api_keys.iter().flat_map(|keys| keys.split(',')).chain(lines);
        let keys = Keys::new(keys.map(str::trim).filter(|key| !key.is_empty()));
        if keys.is_empty() && (self.api_keys.is_some() || from_file.is_some()) {
            return Err("--api-keys or --api-keys-file is set, but holds no key; unset it to serve without keys".into());
        }
        Ok(keys)
    }

    pub fn run(self) -> Outcome {
        let (writer, _flushed_on_drop) =
            NonBlockingBuilder::default().buffered_lines_limit(LOG_BACKLOG).finish(stderr());
        let log = tracing_subscriber::fmt().with_writer(writer).with_target(false).with_max_level(self.log_level);
        match self.log_format {
            LogFormat::Text => log.with_ansi(stderr().is_terminal()).init(),
            LogFormat::Json => log.json().flatten_event(true).with_span_list(false).init(),
        }
        let logs_failure = matches!(self.log_format, LogFormat::Json) && self.log_level != LevelFilter::OFF;
        if logs_failure {
            std::panic::set_hook(Box::new(server::log_panic));
        }
        match self.serve() {
            Err(cause) if logs_failure => {
                tracing::error!("{cause}");
                Err(Reported.into())
            }
            outcome => outcome,
        }
    }

    fn serve(self) -> Outcome {
        let settings = Settings {
            keys: self.keys()?,
            host: self.address.host,
            port: self.address.port,
            capacity: Capacity { queue_length: self.queue_length.into(), cache_size: self.cache_size as usize },
            deadline: Duration::from_millis(self.deadline_ms),
            timeouts: Timeouts {
                headers: Duration::from_millis(self.header_timeout_ms.unwrap_or(HEADER_TIMEOUT_MS)),
                idle: Duration::from_millis(self.idle_timeout_ms.or(self.header_timeout_ms).unwrap_or(IDLE_TIMEOUT_MS)),
            },
            shutdown_delay: Duration::from_millis(self.shutdown_delay_ms),
            origins: self.cors_origins.into_iter().filter(|origin| !origin.is_empty()).collect(),
        };
        server::serve(settings, self.model.runtime.library(), self.model.launch())
    }
}

impl Address {
    pub fn check_health(self) -> Outcome {
        let host = match self.host.as_str() {
            "0.0.0.0" => "127.0.0.1",
            "::" => "::1",
            host => host,
        };
        let ask = || {
            let (mut stream, mut status) = (TcpStream::connect((host, self.port))?, String::new());
            stream.set_read_timeout(Some(Duration::from_secs(5)))?;
            stream.write_all(b"GET /health/ready HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n")?;
            BufReader::new(stream).read_line(&mut status).map(|_| status)
        };
        let status = ask().map_err(|error| format!("no answer from {host}:{}: {error}", self.port))?;
        if status.starts_with("HTTP/1.1 200") { Ok(()) } else { Err(format!("not ready: {}", status.trim()).into()) }
    }
}
