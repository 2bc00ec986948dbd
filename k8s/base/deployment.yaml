apiVersion: apps/v1
kind: Deployment
metadata:
  name: showwork
  labels:
    app.kubernetes.io/name: showwork
spec:
  # No `replicas`: each apply would undo the autoscaler's choice.
  selector:
    matchLabels:
      app.kubernetes.io/name: showwork
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: showwork
    spec:
      # A Service named showwork would otherwise set SHOWWORK_PORT=tcp://..., which the server reads as its port.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # Above the shutdown delay, the deadline and 2 s together.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: showwork
      containers:
        - name: showwork
          image: showwork
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: SHOWWORK_LOG_FORMAT, value: json}
            - {name: SHOWWORK_DEADLINE_MS, value: "10000"}
            # Time for proxies to stop sending requests to a pod that is going away.
            - {name: SHOWWORK_SHUTDOWN_DELAY_MS, value: "5000"}
            - name: SHOWWORK_API_KEYS
              valueFrom:
                secretKeyRef: {name: showwork, key: api-keys, optional: true}
          # Waits for the model, so that a warm-up that hangs ends in a restart.
          startupProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 30
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 2
          # The number of threads follows the CPU limit. The memory limit leaves room for a reload's second model.
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
