apiVersion: apps/v1
kind: Deployment
metadata:
  name: showwork
spec:
  # A surge would wait for ever where no GPU is spare.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  template:
    spec:
      # Needed where NVIDIA's runtime is not the node's default.
      # runtimeClassName: nvidia
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: showwork
          env:
            # Unlike `auto`, this fails at start rather than hold a GPU and run on the CPU.
            - {name: SHOWWORK_DEVICE, value: cuda}
          # The start-up time and the memory are estimates: CUDA has not been run.
          startupProbe:
            failureThreshold: 150
          resources:
            requests: {memory: 2Gi}
            limits: {memory: 4Gi, nvidia.com/gpu: 1}
