apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: showwork
spec:
  maxReplicas: 4
