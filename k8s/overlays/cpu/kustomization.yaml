apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
# Remove this where the cluster has no Prometheus Operator.
components:
  - ../../monitoring
images:
  - {name: showwork, newTag: cpu}
