"""A real Prometheus scrapes a real server, and runs the queries of the dashboard and the alerts."""

import itertools
import json
import re
import signal
from urllib.parse import urlencode

import pytest
import yaml
from harness import HERE, PROBLEM, ROOT, daemon, fetch, free_ports, manifest, output_of, run, tool

NAMESPACE = "school"
SPEEDS = itertools.count(20)
RULES = yaml.safe_load((ROOT / "k8s/monitoring/alerts.yaml").read_text())["spec"]
ALERTS = {rule["alert"]: rule["expr"] for group in RULES["groups"] for rule in group["rules"]}
DASHBOARD = json.loads((ROOT / "k8s/monitoring/dashboard.json").read_text())
PANELS = {
    f"{panel['title']} {target['refId']}": target["expr"]
    .replace("$namespace", NAMESPACE)
    .replace("$__rate_interval", "5m")
    for panel in DASHBOARD["panels"]
    for target in panel["targets"]
}
QUERIES = ALERTS | PANELS


class Prometheus:
    def __init__(self, process, port):
        self.wait_for = process.wait_for
        self.url = f"http://127.0.0.1:{port}"

    def get(self, path, parameters):
        status, text = fetch(f"{self.url}/api/v1/{path}?{urlencode(parameters)}")
        assert status == 200, text
        return json.loads(text)["data"]

    def query(self, query):
        return self.get("query", {"query": query})["result"]

    def faults(self, query):
        """The metrics that a query names and that do not exist, and the labels that none of its metrics has."""
        text = re.sub(r'"[^"]*"|\[[^\]]*\]', "", query)
        label_lists = r"\{[^}]*\}|\b(?:by|without|on|ignoring) *\([^)]*\)"
        labels = set(re.findall(r"(\w+) *[=!,)]", " ".join(re.findall(label_lists, text))))
        words = re.findall(r"\b[A-Za-z_][\w:]*\b(?!\s*\()", re.sub(label_lists, "", text))
        metrics = set(words) - {"and", "or", "unless"}
        assert metrics, f"no metric in {query}"
        known = {metric: self.get("labels", {"match[]": metric}) for metric in metrics}
        return {metric for metric in metrics if not known[metric]} | labels.difference(*known.values())


def send_traffic(url):
    # The cache would keep a repeated problem from the graphs.
    fresh = PROBLEM.replace("55", str(next(SPEEDS)))
    for body, expected in [({"problem": fresh}, 200), ({"problem": "Good morning."}, 200), ({}, 422)]:
        status, text = fetch(f"{url}/v1/solve", body)
        assert status == expected, text


@pytest.fixture(scope="module")
def prometheus(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prometheus")
    url = server.server_url()
    monitor = manifest("cpu", "ServiceMonitor")["spec"]
    # The labels that the Prometheus Operator would attach.
    job = manifest("cpu", "Service")["metadata"]["labels"][monitor["jobLabel"]]
    target = {"targets": [url.removeprefix("http://")], "labels": {"namespace": NAMESPACE, "pod": "showwork-0"}}
    configuration = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": ["rules.yaml"],
        "scrape_configs": [
            {"job_name": job, "metrics_path": monitor["endpoints"][0]["path"], "static_configs": [target]}
        ],
    }
    (folder / "prometheus.yaml").write_text(yaml.safe_dump(configuration))
    (folder / "rules.yaml").write_text(yaml.safe_dump(RULES))
    (port,) = free_ports(1)
    command = [tool("prometheus"), "--config.file=prometheus.yaml", "--storage.tsdb.path=data"]
    with daemon([*command, f"--web.listen-address=127.0.0.1:{port}"], folder / "log", cwd=folder) as process:
        started = Prometheus(process, port)
        started.wait_for("Prometheus to start", lambda: fetch(f"{started.url}/-/ready")[0] == 200)

        # A rate needs traffic between two scrapes.
        def has_rates():
            send_traffic(url)
            return started.query('rate(showwork_requests_total{code="422"}[5m]) > 0')

        started.wait_for("two scrapes", has_rates)
        yield started


def test_promtool_accepts_the_metrics(server):
    send_traffic(server.server_url())
    status, text = fetch(f"{server.server_url()}/metrics")
    assert status == 200
    assert "showwork_requests_total{" in text
    output_of(run("promtool", "check", "metrics", input=text))


def test_every_alert_passes_its_cases(tmp_path):
    cases = (HERE / "alert_cases.yaml").read_text()
    checks = [check for case in yaml.safe_load(cases)["tests"] for check in case["alert_rule_test"]]
    assert {check["alertname"] for check in checks if check["exp_alerts"]} == set(ALERTS)
    assert {check["alertname"] for check in checks if not check["exp_alerts"]} == set(ALERTS)
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump(RULES))
    (tmp_path / "cases.yaml").write_text(cases)
    output_of(run("promtool", "test", "rules", "cases.yaml", cwd=tmp_path))


@pytest.mark.parametrize("name", QUERIES)
def test_a_query_names_real_metrics_and_labels(prometheus, name):
    assert prometheus.faults(QUERIES[name]) == set()


def test_a_misspelt_metric_or_label_is_noticed(prometheus):
    query = 'sum by (rout) (rate(showwork_requests_total{cod="200", route="/"}[5m])) / showork_ready'
    assert prometheus.faults(query) == {"rout", "cod", "showork_ready"}


@pytest.mark.parametrize("name", PANELS)
def test_a_panel_has_data(prometheus, name):
    def values():
        return [series for series in prometheus.query(PANELS[name]) if series["value"][1] != "NaN"]

    # On a busy machine a scrape may time out, which empties the gauges until the next one.
    prometheus.wait_for(f"data from {PANELS[name]}", values, seconds=20)


def test_the_dashboard_offers_the_namespace(prometheus):
    (variable,) = (item for item in DASHBOARD["templating"]["list"] if item["name"] == "namespace")
    metric, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", variable["query"]).groups()
    assert prometheus.get(f"label/{label}/values", {"match[]": metric}) == [NAMESPACE]


def test_the_slow_alert_can_be_reached(prometheus):
    """A quantile never exceeds the last finite bucket."""
    threshold = float(ALERTS["ShowworkSlow"].rpartition(">")[2])
    bounds = prometheus.get("label/le/values", {"match[]": "showwork_request_seconds_bucket"})
    assert max(float(bound) for bound in bounds if bound != "+Inf") > threshold


def test_a_failed_reload_is_the_only_thing_that_raises_an_alert(prometheus, server, bundle):
    def raised():
        # A busy test machine may really be slow.
        return {name for name, query in ALERTS.items() if prometheus.query(query)} - {"ShowworkSlow"}

    prometheus.wait_for("no alert's condition to hold", lambda: raised() == set())
    (bundle / "manifest.json").write_text("{")
    server.process.send_signal(signal.SIGHUP)
    prometheus.wait_for("the alert", lambda: prometheus.query('ALERTS{alertname="ShowworkReloadFailed"}'))
    prometheus.wait_for("that alert alone", lambda: raised() == {"ShowworkReloadFailed"})
