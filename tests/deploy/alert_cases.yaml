# promtool's unit tests of k8s/monitoring/alerts.yaml. test_monitoring.py writes rules.yaml and runs them.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - name: down needs every replica of a namespace to be unready or unreachable
    interval: 1m
    input_series:
      - {series: 'up{job="showwork", namespace="half", pod="a"}', values: 1x10}
      - {series: 'up{job="showwork", namespace="half", pod="b"}', values: 0x10}
      - {series: 'showwork_ready{namespace="half", pod="a"}', values: 1x10}
      - {series: 'up{job="showwork", namespace="cold", pod="a"}', values: 1x10}
      - {series: 'showwork_ready{namespace="cold", pod="a"}', values: 0x10}
      - {series: 'up{job="showwork", namespace="dead", pod="a"}', values: 0x10}
    alert_rule_test:
      - {alertname: ShowworkDown, eval_time: 1m, exp_alerts: []}
      - alertname: ShowworkDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: cold}
            exp_annotations: &down {summary: "No replica is ready, or none can be scraped."}
          - exp_labels: {severity: critical, namespace: dead}
            exp_annotations: *down

  - name: no target at all is down too
    interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1x10}
    alert_rule_test:
      - alertname: ShowworkDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, job: showwork}
            exp_annotations: *down

  - name: 2% of API requests is too many and 0.5% is not, whatever probes, bad requests and hasty clients do
    interval: 1m
    input_series:
      - {series: 'showwork_requests_total{namespace="failing", route="/v1/solve", code="200"}', values: 0+980x20}
      - {series: 'showwork_requests_total{namespace="failing", route="/v1/solve", code="504"}', values: 0+20x20}
      - {series: 'showwork_requests_total{namespace="failing", route="/health/live", code="200"}', values: 0+9000x20}
      - {series: 'showwork_client_deadlines_total{namespace="failing"}', values: 0+5x20}
      - {series: 'showwork_requests_total{namespace="hasty", route="/v1/solve", code="200"}', values: 0+900x20}
      - {series: 'showwork_requests_total{namespace="hasty", route="/v1/solve", code="504"}', values: 0+100x20}
      - {series: 'showwork_client_deadlines_total{namespace="hasty"}', values: 0+100x20}
      - {series: 'showwork_requests_total{namespace="full", route="/v1/solve", code="200"}', values: 0+980x20}
      - {series: 'showwork_requests_total{namespace="full", route="/v1/check", code="429"}', values: 0+20x20}
      - {series: 'showwork_requests_total{namespace="full", route="/health/live", code="200"}', values: 0+9000x20}
      - {series: 'showwork_requests_total{namespace="fine", route="/v1/solve", code="200"}', values: 0+890x20}
      - {series: 'showwork_requests_total{namespace="fine", route="/v1/solve", code="422"}', values: 0+100x20}
      - {series: 'showwork_requests_total{namespace="fine", route="/v1/solve", code="429"}', values: 0+5x20}
      - {series: 'showwork_requests_total{namespace="fine", route="/v1/solve", code="500"}', values: 0+5x20}
      - {series: 'showwork_requests_total{namespace="fine", route="/health/ready", code="503"}', values: 0+100x20}
    alert_rule_test:
      - {alertname: ShowworkErrors, eval_time: 9m, exp_alerts: []}
      - alertname: ShowworkErrors
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: failing}
            exp_annotations: {summary: Over 1% of API requests end in a server error.}
      - {alertname: ShowworkOverloaded, eval_time: 9m, exp_alerts: []}
      - alertname: ShowworkOverloaded
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: full}
            exp_annotations: {summary: Over 1% of API requests meet a full queue. Allow more replicas.}

  - name: a queue that stays long is reported, and a burst is not
    interval: 1m
    input_series:
      - {series: 'showwork_queue_depth{pod="long"}', values: 150x10}
      - {series: 'showwork_queue_capacity{pod="long"}', values: 256x10}
      - {series: 'showwork_queue_depth{pod="burst"}', values: 0 0 0 256 256 0x5}
      - {series: 'showwork_queue_capacity{pod="burst"}', values: 256x10}
    alert_rule_test:
      - {alertname: ShowworkQueueFilling, eval_time: 4m, exp_alerts: []}
      - alertname: ShowworkQueueFilling
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning, pod: long}
            exp_annotations: {summary: The queue of long stays over half full.}

  - name: 10% of problems over a second is slow and 2% is not, whatever other routes take
    interval: 1m
    input_series:
      - {series: 'showwork_request_seconds_bucket{namespace="slow", route="/v1/solve", le="1"}', values: 0+90x20}
      - {series: 'showwork_request_seconds_bucket{namespace="slow", route="/v1/solve", le="5"}', values: 0+100x20}
      - {series: 'showwork_request_seconds_bucket{namespace="slow", route="/v1/solve", le="+Inf"}', values: 0+100x20}
      - {series: 'showwork_request_seconds_bucket{namespace="fine", route="/v1/solve", le="1"}', values: 0+98x20}
      - {series: 'showwork_request_seconds_bucket{namespace="fine", route="/v1/solve", le="5"}', values: 0+100x20}
      - {series: 'showwork_request_seconds_bucket{namespace="fine", route="/v1/solve", le="+Inf"}', values: 0+100x20}
      - {series: 'showwork_request_seconds_bucket{namespace="fine", route="/v1/check", le="1"}', values: 0x20}
      - {series: 'showwork_request_seconds_bucket{namespace="fine", route="/v1/check", le="5"}', values: 0+100x20}
      - {series: 'showwork_request_seconds_bucket{namespace="fine", route="/v1/check", le="+Inf"}', values: 0+100x20}
    alert_rule_test:
      - {alertname: ShowworkSlow, eval_time: 9m, exp_alerts: []}
      - alertname: ShowworkSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: slow}
            exp_annotations: {summary: Over 5% of problems take more than a second.}

  - name: a failed reload is reported for a quarter of an hour
    interval: 1m
    input_series:
      - {series: 'showwork_reloads_total{pod="a", outcome="failed"}', values: 0 0 0 1x20}
      - {series: 'showwork_reloads_total{pod="a", outcome="ok"}', values: 0+1x23}
    alert_rule_test:
      - {alertname: ShowworkReloadFailed, eval_time: 2m, exp_alerts: []}
      - alertname: ShowworkReloadFailed
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: warning, pod: a, outcome: failed}
            exp_annotations: {summary: a could not reload its bundle. Its log says why.}
      - {alertname: ShowworkReloadFailed, eval_time: 20m, exp_alerts: []}
