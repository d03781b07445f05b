# A Deployment for each queue, so that a batch or a slow search never holds up a fold or a bot's move.
apiVersion: apps/v1
kind: Deployment
metadata: {name: wight-worker-games}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: wight-worker-games}}
  template:
    metadata: {labels: {app.kubernetes.io/name: wight-worker-games}}
    spec:
      containers:
        - name: main
          args: [worker, --queues, games, --processes, "1"]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wight-worker-bots}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: wight-worker-bots}}
  template:
    metadata: {labels: {app.kubernetes.io/name: wight-worker-bots}}
    spec:
      containers:
        - name: main
          args: [worker, --queues, bots, --processes, "2"]
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wight-worker-analysis}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: wight-worker-analysis}}
  template:
    metadata: {labels: {app.kubernetes.io/name: wight-worker-analysis}}
    spec:
      containers:
        - name: main
          args: [worker, --queues, analysis, --processes, "2"]
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wight-worker-batches}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: wight-worker-batches}}
  template:
    metadata: {labels: {app.kubernetes.io/name: wight-worker-batches}}
    spec:
      containers:
        - name: main
          args: [worker, --queues, batches, --processes, "1"]
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wight-worker-webhooks}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: wight-worker-webhooks}}
  template:
    metadata: {labels: {app.kubernetes.io/name: wight-worker-webhooks}}
    spec:
      containers:
        - name: main
          args: [worker, --queues, webhooks, --processes, "1"]
          env:
            # The webhooks of a key that is no longer among these send nothing.
            - name: WIGHT_API_KEYS
              valueFrom: {secretKeyRef: {name: wight, key: api-keys}}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: wight-workers}
spec:
  maxUnavailable: 50%
  selector: {matchLabels: {app.kubernetes.io/component: worker}}
