# Celery's queues. It keeps nothing on disk: the sweep queues again whatever it loses.
apiVersion: apps/v1
kind: Deployment
metadata: {name: wight-broker}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app.kubernetes.io/name: wight-broker}}
  template:
    metadata: {labels: {app.kubernetes.io/name: wight-broker}}
    spec:
      containers:
        - name: main
          args: [--port, "6379", --requirepass, $(REDISCLI_AUTH), --save, "",
                 --appendonly, "no", --maxmemory, 256mb, --maxmemory-policy, noeviction]
          env:
            - name: REDISCLI_AUTH
              valueFrom: {secretKeyRef: {name: wight, key: broker-password}}
          resources:
            requests: {cpu: 100m, memory: 384Mi}
            limits: {memory: 384Mi}
---
apiVersion: v1
kind: Service
metadata: {name: wight-broker}
spec:
  selector: {app.kubernetes.io/name: wight-broker}
  ports:
    - {name: valkey, port: 6379, targetPort: valkey}
