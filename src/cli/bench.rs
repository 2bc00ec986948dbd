//! `showwork bench`

use std::io::{Write, stdout};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::model::{ModelFlags, unobserved};
use super::{Failure, Outcome};
use crate::lab::corpus::one_of_each;
use crate::runtime::{Device, Precision, Runtime};
use crate::service::{Launch, Pool};
use crate::solver::{Decision, Options, Trace};

/// Rounding may turn a near tie the other way, and a broken device gets far fewer.
const LEAST_PARITY: f64 = 90.0;

#[derive(clap::Args)]
pub struct Bench {
    /// How many problems are in flight at once, for each row
    #[arg(long, value_delimiter = ',', default_value = "1,2,8,32", value_name = "COUNTS")]
    batch_sizes: Vec<NonZeroUsize>,
    /// Generated problems to solve for each row, in both languages
    #[arg(long, default_value = "200")]
    problems: NonZeroUsize,
    #[command(flatten)]
    model: ModelFlags,
}

struct Run {
    device: Device,
    solved: Vec<(Decision, Duration)>,
    wall: Duration,
}

fn is_same(ours: &Decision, reference: &Decision) -> bool {
    ours.answers().map(|answer| &answer.value).eq(reference.answers().map(|answer| &answer.value))
}

fn measure(runtime: &Runtime, launch: Launch, texts: &[String]) -> Result<Run, Failure> {
    let launched = launch.start(runtime, &unobserved())?.warmed_up()?;
    let (pool, start) = (Pool::new(launched.solvers, texts.len()), Instant::now());
    let submit = |text: String| {
        pool.submit(move |solver| {
            let start = Instant::now();
            solver.solve(&text, Options::default(), &mut Trace::default()).map(|found| (found, start.elapsed()))
        })
    };
    let replies = texts.iter().cloned().map(submit).collect_vec();
    let solved = replies.into_iter().map(|reply| Ok(reply.blocking_recv()??)).collect::<Result<_, Failure>>()?;
    Ok(Run { device: launched.device, solved, wall: start.elapsed() })
}

impl Bench {
    pub fn run(self) -> Outcome {
        let runtime = self.model.runtime.library().start()?;
        let mut texts = one_of_each().into_iter().map(|record| record.text).collect_vec();
        fastrand::Rng::with_seed(0).shuffle(&mut texts);
        texts.truncate(self.problems.get());
        let (device, precision) = (Some(Device::Cpu), Some(Precision::Float));
        let on_cpu = Launch { device, precision, threads: None, batch_tokens: Some(0), ..self.model.launch() };
        let reference = measure(&runtime, on_cpu, &texts)?;

        writeln!(stdout(), "device  batch  problems/s  p50 ms  p99 ms  same answer as float on the CPU")?;
        let mut least = 100f64;
        for size in &self.batch_sizes {
            let Run { device, solved, wall } =
                measure(&runtime, Launch { threads: Some(size.get()), ..self.model.launch() }, &texts)?;
            let times = solved.iter().map(|(_, time)| *time).sorted().collect_vec();
            let [median, slow] = [50, 99].map(|percent| 1e3 * times[times.len() * percent / 100].as_secs_f64());
            let same = solved.iter().zip(&reference.solved).filter(|(ours, theirs)| is_same(&ours.0, &theirs.0));
            let parity = 100.0 * same.count() as f64 / texts.len() as f64;
            let (device, rate) = (device.to_string(), texts.len() as f64 / wall.as_secs_f64());
            writeln!(stdout(), "{device:7} {size:5} {rate:11.1} {median:7.1} {slow:7.1}  {parity:.1}%")?;
            least = least.min(parity);
        }
        if least < LEAST_PARITY {
            return Err(format!("only {least:.1}% of the answers are those of the float graphs on the CPU").into());
        }
        Ok(())
    }
}
