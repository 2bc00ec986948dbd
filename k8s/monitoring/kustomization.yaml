apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - service-monitor.yaml
  - alerts.yaml
configMapGenerator:
  - name: showwork-dashboard
    files: [showwork.json=dashboard.json]
    options:
      disableNameSuffixHash: true
      labels:
        app.kubernetes.io/name: showwork
        # What Grafana's dashboard sidecar looks for.
        grafana_dashboard: "1"
