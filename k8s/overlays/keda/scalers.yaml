# listLength is the number of waiting tasks that one replica should have. None scales to zero: a task that is
# running is not in its list, and the sweep needs a worker.
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: wight-worker-games}
spec:
  scaleTargetRef: {name: wight-worker-games}
  minReplicaCount: 1
  maxReplicaCount: 10
  triggers:
    - type: redis
      metadata: {address: "wight-broker.wight.svc:6379", listName: games, listLength: "50"}
      authenticationRef: {name: wight-broker}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: wight-worker-bots}
spec:
  scaleTargetRef: {name: wight-worker-bots}
  minReplicaCount: 1
  maxReplicaCount: 20
  triggers:
    - type: redis
      metadata: {address: "wight-broker.wight.svc:6379", listName: bots, listLength: "5"}
      authenticationRef: {name: wight-broker}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: wight-worker-analysis}
spec:
  scaleTargetRef: {name: wight-worker-analysis}
  minReplicaCount: 1
  maxReplicaCount: 20
  triggers:
    - type: redis
      metadata: {address: "wight-broker.wight.svc:6379", listName: analysis, listLength: "5"}
      authenticationRef: {name: wight-broker}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: wight-worker-batches}
spec:
  scaleTargetRef: {name: wight-worker-batches}
  minReplicaCount: 1
  maxReplicaCount: 50
  triggers:
    - type: redis
      metadata: {address: "wight-broker.wight.svc:6379", listName: batches, listLength: "1"}
      authenticationRef: {name: wight-broker}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: wight-worker-webhooks}
spec:
  scaleTargetRef: {name: wight-worker-webhooks}
  minReplicaCount: 1
  maxReplicaCount: 10
  triggers:
    - type: redis
      metadata: {address: "wight-broker.wight.svc:6379", listName: webhooks, listLength: "5"}
      authenticationRef: {name: wight-broker}
