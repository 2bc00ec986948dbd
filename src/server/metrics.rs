//! Prometheus metrics. Every label has a fixed set of values.

use std::time::Duration;

use prometheus::core::Collector;
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry, Result,
    TextEncoder,
};

use crate::runtime::{Device, Graph};
use crate::service::Observer;
use crate::solver::{self, Decision, Status, Trace};

const SECONDS: [f64; 15] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];
const CONFIDENCES: [f64; 10] = [0.1, 0.25, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.99];
const NO_ENGINE: &str = "none";
const QUEUE: &str = "queue";

pub struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    request_seconds: HistogramVec,
    results: IntCounterVec,
    confidence: Histogram,
    stage_seconds: HistogramVec,
    batch_size: HistogramVec,
    reloads: IntCounterVec,
    cache_lookups: IntCounterVec,
    info: IntGaugeVec,
    pub client_deadlines: IntCounter,
    pub ready: IntGauge,
    pub queue_depth: IntGauge,
    pub queue_capacity: IntGauge,
    pub cache_entries: IntGauge,
}

fn added<T: Collector + Clone + 'static>(registry: &Registry, metric: Result<T>) -> Result<T> {
    let metric = metric?;
    registry.register(Box::new(metric.clone()))?;
    Ok(metric)
}

impl Metrics {
    pub fn new() -> Result<Self> {
        let registry = Registry::new_custom(Some("showwork".into()), None)?;
        #[cfg(target_os = "linux")]
        registry.register(Box::new(prometheus::process_collector::ProcessCollector::for_self()))?;
        let counter =
            |name: &str, help: &str, labels| added(&registry, IntCounterVec::new(Opts::new(name, help), labels));
        let gauge = |name: &str, help: &str| added(&registry, IntGauge::new(name, help));
        let options = |name: &str, help: &str, buckets: &[f64]| HistogramOpts::new(name, help).buckets(buckets.into());
        let histogram = |options, label| added(&registry, HistogramVec::new(options, &[label]));
        let sizes = prometheus::exponential_buckets(1.0, 2.0, 7)?;
        let info = Opts::new("info", "The release, model and execution provider in use.");
        let metrics = Self {
            requests: counter("requests_total", "Requests, by route and HTTP status.", &["route", "code"])?,
            request_seconds: histogram(options("request_seconds", "Time to answer a request.", &SECONDS), "route")?,
            results: counter("results_total", "Problems worked on, by outcome.", &["status", "engine"])?,
            confidence: added(
                &registry,
                Histogram::with_opts(options("confidence", "Of the answers given.", &CONFIDENCES)),
            )?,
            stage_seconds: histogram(
                options("stage_seconds", "Time that a problem spends in each stage.", &SECONDS),
                "stage",
            )?,
            batch_size: histogram(options("batch_size", "Problems in one run of a graph.", &sizes), "graph")?,
            reloads: counter("reloads_total", "Reloads of the model, by outcome.", &["outcome"])?,
            cache_lookups: counter(
                "cache_lookups_total",
                "Problems looked up in the cache, by outcome.",
                &["outcome"],
            )?,
            cache_entries: gauge("cache_entries", "Decisions in the cache.")?,
            info: added(&registry, IntGaugeVec::new(info, &["version", "model", "execution_provider"]))?,
            client_deadlines: added(
                &registry,
                IntCounter::new("client_deadlines_total", "The 504s at a deadline that the client shortened."),
            )?,
            ready: gauge("ready", "1 while the service takes requests.")?,
            queue_depth: gauge("queue_depth", "Requests that wait for a solver.")?,
            queue_capacity: gauge("queue_capacity", "The queue depth from which requests are refused.")?,
            registry,
        };
        // A series that starts at zero lets a rate see its first event.
        for outcome in ["ok", "failed"] {
            metrics.reloads.with_label_values(&[outcome]);
        }
        for outcome in ["hit", "miss"] {
            metrics.cache_lookups.with_label_values(&[outcome]);
        }
        for (status, engine) in itertools::iproduct!([Status::Solved, Status::Uncertain], crate::engine::LIST) {
            metrics.results.with_label_values(&[status.name(), engine.name]);
        }
        metrics.results.with_label_values(&[Status::Declined.name(), NO_ENGINE]);
        for stage in solver::stages().chain([QUEUE]) {
            metrics.stage_seconds.with_label_values(&[stage]);
        }
        for code in ["200", "429", "499", "500", "504"] {
            metrics.requests.with_label_values(&["/v1/solve", code]);
        }
        Ok(metrics)
    }

    pub fn request(&self, route: &str, status: u16, time: Duration) {
        self.requests.with_label_values(&[route, &status.to_string()]).inc();
        self.request_seconds.with_label_values(&[route]).observe(time.as_secs_f64());
    }

    pub fn text(&self) -> Result<String> {
        TextEncoder::new().encode_to_string(&self.registry.gather())
    }
}

impl Observer for Metrics {
    fn waited(&self, time: Duration) {
        self.stage_seconds.with_label_values(&[QUEUE]).observe(time.as_secs_f64());
    }

    fn decided(&self, decision: &Decision, trace: &Trace) {
        let engine = decision.workings().next().map_or(NO_ENGINE, |working| working.engine);
        self.results.with_label_values(&[decision.status().name(), engine]).inc();
        if decision.status() != Status::Declined {
            self.confidence.observe(decision.confidence());
        }
        for (stage, time) in &trace.stages {
            self.stage_seconds.with_label_values(&[stage]).observe(time.as_secs_f64());
        }
    }

    fn looked_up(&self, is_hit: bool) {
        self.cache_lookups.with_label_values(&[if is_hit { "hit" } else { "miss" }]).inc();
    }

    fn ran(&self, graph: Graph, size: usize) {
        self.batch_size.with_label_values(&[graph.name()]).observe(size as f64);
    }

    fn reloaded(&self, is_ok: bool) {
        self.reloads.with_label_values(&[if is_ok { "ok" } else { "failed" }]).inc();
    }

    fn serving(&self, model: &str, device: Device) {
        self.info.reset();
        self.info.with_label_values(&[env!("CARGO_PKG_VERSION"), model, device.execution_provider()]).set(1);
    }
}
