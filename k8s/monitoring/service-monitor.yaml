apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: showwork
  labels:
    app.kubernetes.io/name: showwork
spec:
  # Keeps job="showwork", which the alerts use, even if the Service is renamed.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      app.kubernetes.io/name: showwork
  endpoints:
    - {port: http, path: /metrics, interval: 15s}
