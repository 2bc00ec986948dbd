apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: showwork
  labels:
    app.kubernetes.io/name: showwork
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: showwork}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
