use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub const VAN: &str = "A van drives 55 km an hour for 4 hours. How far does it go?";
pub const BOOK: &str = "一本书有240页，小明看了全书的3/4，还剩多少页没看？";

pub fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", name].iter().collect()
}

/// It runs on a frozen bundle unless the arguments name another, so that new weights break no test of code.
pub fn showwork(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_showwork"));
    command.env("SHOWWORK_MODEL", fixture("bundle-v2"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn fails_saying(&self, parts: &[&str]) {
        assert_eq!(self.code, Some(1), "{}", self.err);
        assert!(parts.iter().all(|part| self.err.contains(part)), "{parts:?} not in {}", self.err);
    }
}

pub fn run(arguments: &[&str]) -> Run {
    Run::of(&mut showwork(arguments), b"")
}

/// One reply per problem, from one process.
pub fn solve_all(problems: &[impl AsRef<str>], flags: &[&str]) -> Vec<Value> {
    let lines: String = problems.iter().map(|problem| format!("{}\n", Value::from(problem.as_ref()))).collect();
    let solved = Run::of(showwork(&["solve", "--json", "--file", "-"]).args(flags), lines.as_bytes());
    assert_eq!((solved.code, solved.out.lines().count()), (Some(0), problems.len()), "{}", solved.err);
    solved.json_lines()
}

pub fn exact_answers(reply: &Value) -> Vec<&str> {
    reply["answers"].as_array().unwrap().iter().map(|answer| answer["exact"].as_str().unwrap()).collect()
}

pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: Value,
}

pub struct Server {
    pub process: Child,
    url: String,
    agent: ureq::Agent,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        let mut process = showwork(&["serve", "--threads", "2"]).args(flags).env("SHOWWORK_PORT", "0").spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap())
            .lines()
            .map_while(Result::ok)
            .inspect(|line| eprintln!("{line}"));
        let url = log.find_map(|line| Some(line.split_once("listening on ")?.1.split(' ').next()?.to_owned())).unwrap();
        std::thread::spawn(move || log.count());
        Self {
            process,
            url,
            agent: ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into(),
        }
    }

    pub fn send(&self, method: &str, path: &str, media_type: &str, body: &[u8]) -> Reply {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("content-type", media_type);
        let (head, mut body) = self.agent.run(request.body(body).unwrap()).unwrap().into_parts();
        Reply { status: head.status.as_u16(), headers: head.headers, body: body.read_json().unwrap() }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "text/plain", b"")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, "application/json", body.to_string().as_bytes())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A line of a file in the format of `data/problems`.
pub struct Written {
    pub text: String,
    pub expression: String,
    pub answer: String,
}

pub fn written(file: &std::path::Path) -> Vec<Written> {
    let text = std::fs::read_to_string(file).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('|').collect::<Vec<_>>());
    lines.map(|line| Written { text: line[2].into(), expression: line[3].into(), answer: line[5].into() }).collect()
}
