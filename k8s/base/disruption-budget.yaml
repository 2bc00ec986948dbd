apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: showwork
  labels:
    app.kubernetes.io/name: showwork
spec:
  maxUnavailable: 1
  # A pod that cannot start must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: showwork
