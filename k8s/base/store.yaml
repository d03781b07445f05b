# One durable server. It has no disruption budget, which with one pod could only stop a node from ever draining.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: wight-store}
spec:
  serviceName: wight-store
  replicas: 1
  selector: {matchLabels: {app.kubernetes.io/name: wight-store}}
  template:
    metadata: {labels: {app.kubernetes.io/name: wight-store}}
    spec:
      terminationGracePeriodSeconds: 60
      containers:
        - name: main
          args: [--port, "6379", --requirepass, $(REDISCLI_AUTH), --dir, /data, --save, "",
                 --appendonly, "yes", --appendfsync, always, --maxmemory, 4gb, --maxmemory-policy, noeviction]
          env:
            - name: REDISCLI_AUTH
              valueFrom: {secretKeyRef: {name: wight, key: store-password}}
          volumeMounts:
            - {name: games, mountPath: /data}
          # Above maxmemory: rewriting the append-only file forks the server.
          resources:
            requests: {cpu: "1", memory: 6Gi}
            limits: {memory: 6Gi}
  volumeClaimTemplates:
    - metadata: {name: games}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
---
apiVersion: v1
kind: Service
metadata: {name: wight-store}
spec:
  selector: {app.kubernetes.io/name: wight-store}
  ports:
    - {name: valkey, port: 6379, targetPort: valkey}
