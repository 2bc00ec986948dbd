use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use tokio::sync::Notify;

use super::rig::launched;
use super::*;
use crate::engine::{Additions, EngineError};

const FIGS: &str = "Ann has 12 figs and eats 5. How many are left?";

struct Unobserved;

impl Observer for Unobserved {
    fn waited(&self, _: Duration) {}
    fn decided(&self, _: &Decision, _: &Trace) {}
    fn looked_up(&self, _: bool) {}
    fn ran(&self, _: Graph, _: usize) {}
    fn serving(&self, _: &str, _: Device) {}
    fn reloaded(&self, _: bool) {}
}

fn service(launched: Launched) -> Service {
    let service = Service::new(Capacity { queue_length: 16, cache_size: 64 }, Arc::new(Unobserved));
    service.serve(launched);
    service
}

async fn solve(service: &Service) -> Result<Decision, EngineError> {
    service.ticket().unwrap().run(|mut worker| worker.solve(FIGS, Options::default())).await.unwrap()
}

/// On a machine whose GPU loads the graphs, and may not be able to run them.
fn device_taken(asked: Option<Device>, gpu_fails: bool) -> Result<Device, String> {
    let launch = Launch {
        model: None,
        language: None,
        additions: Additions::default(),
        device: asked,
        precision: None,
        beam_width: 2,
        threads: None,
        batch_tokens: None,
    };
    let start = |device| Ok(launched(device, 1, move |_| gpu_fails && device != Device::Cpu));
    launch.on_chosen_device(start).map(|launched| launched.device).map_err(|cause| cause.to_string())
}

#[test]
fn auto_takes_the_gpu_only_if_the_graphs_run_there() {
    assert_eq!(device_taken(None, false), Ok(Device::Cuda(0)));
    assert_eq!(device_taken(None, true), Ok(Device::Cpu));
    assert!(device_taken(Some(Device::Cuda(1)), true).unwrap_err().starts_with("cannot use --device cuda:1"));
}

#[tokio::test]
async fn one_failed_run_is_not_a_broken_device_and_is_not_cached() {
    let is_first = AtomicBool::new(true);
    let service = service(launched(Device::Cuda(0), 1, move |_| is_first.swap(false, SeqCst)));
    assert!(solve(&service).await.is_err());
    assert!(service.check_device().is_ok());
    assert!(solve(&service).await.is_ok());
}

#[tokio::test]
async fn identical_requests_in_flight_share_one_solve() {
    let encodings = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&encodings);
    let service = service(launched(Device::Cpu, 2, move |graph| {
        if graph == Graph::Encoder {
            counted.fetch_add(1, SeqCst);
            // Long enough for the other solver to take the same problem up.
            std::thread::sleep(Duration::from_millis(100));
        }
        false
    }));
    let (first, second) = tokio::join!(solve(&service), solve(&service));
    assert_eq!(format!("{:?}", first.unwrap()), format!("{:?}", second.unwrap()));
    assert_eq!(encodings.load(SeqCst), 1);
}

#[tokio::test]
async fn running_work_stops_at_the_next_step_once_nobody_waits() {
    let (runs, has_begun) = (Arc::new(AtomicUsize::new(0)), Arc::new(Notify::new()));
    let (resume, held) = crossbeam_channel::unbounded::<()>();
    let (counted, begun) = (Arc::clone(&runs), Arc::clone(&has_begun));
    let service = service(launched(Device::Cpu, 1, move |_| {
        counted.fetch_add(1, SeqCst);
        begun.notify_one();
        let _ = held.recv();
        false
    }));
    tokio::select! {
        _ = solve(&service) => unreachable!("the encoder is held"),
        () = has_begun.notified() => {}
    }
    drop(resume);
    // The one solver takes tasks in order.
    service.ticket().unwrap().run(|_| ()).await.unwrap();
    assert_eq!((runs.load(SeqCst), service.cached_decisions()), (1, 0));
    assert!(service.check_device().is_ok() && solve(&service).await.is_ok());
}
