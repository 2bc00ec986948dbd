# `spec` is a plain Prometheus rule file. Its unit tests are in tests/deploy/alert_cases.yaml.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: showwork
  labels:
    app.kubernetes.io/name: showwork
spec:
  groups:
    - name: showwork
      rules:
        - alert: ShowworkDown
          expr: |
            (count by (namespace) (up{job="showwork"}) unless count by (namespace) (showwork_ready == 1))
            or absent(up{job="showwork"})
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: No replica is ready, or none can be scraped.

        # Probes and scrapes are left out of the ratios, since they would hide failures at quiet times.
        # A 504 at a deadline that the client shortened is not the server's error. Older replicas do not count those.
        - alert: ShowworkErrors
          expr: |
            (
              sum by (namespace) (rate(showwork_requests_total{route=~"/v1/.*", code=~"5.."}[5m]))
              - sum by (namespace) (rate(showwork_client_deadlines_total[5m]))
              or sum by (namespace) (rate(showwork_requests_total{route=~"/v1/.*", code=~"5.."}[5m]))
            )
            / sum by (namespace) (rate(showwork_requests_total{route=~"/v1/.*"}[5m])) > 0.01
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: Over 1% of API requests end in a server error.

        - alert: ShowworkOverloaded
          expr: |
            sum by (namespace) (rate(showwork_requests_total{route=~"/v1/.*", code="429"}[5m]))
            / sum by (namespace) (rate(showwork_requests_total{route=~"/v1/.*"}[5m])) > 0.01
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Over 1% of API requests meet a full queue. Allow more replicas.

        - alert: ShowworkQueueFilling
          expr: avg_over_time(showwork_queue_depth[5m]) / showwork_queue_capacity > 0.5
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The queue of {{ $labels.pod }} stays over half full.

        - alert: ShowworkSlow
          expr: |
            histogram_quantile(0.95,
              sum by (namespace, le) (rate(showwork_request_seconds_bucket{route="/v1/solve"}[5m]))) > 1
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Over 5% of problems take more than a second.

        - alert: ShowworkReloadFailed
          expr: increase(showwork_reloads_total{outcome="failed"}[15m]) > 0
          labels: {severity: warning}
          annotations:
            summary: "{{ $labels.pod }} could not reload its bundle. Its log says why."
