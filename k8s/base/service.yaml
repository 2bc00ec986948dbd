apiVersion: v1
kind: Service
metadata:
  name: showwork
  labels:
    app.kubernetes.io/name: showwork
spec:
  selector:
    app.kubernetes.io/name: showwork
  ports:
    - {name: http, port: 80, targetPort: http}
