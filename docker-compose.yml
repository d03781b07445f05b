# The whole service on one machine: `docker compose up --build`, then http://127.0.0.1:1860.
# Further WIGHT_* settings, such as WIGHT_API_KEYS, go in a file called wight.env beside this one.
name: wight

x-wight: &wight
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  volumes: ["archive:/archive"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  networks: [inside]
  env_file: [{path: wight.env, required: false}]
  environment:
    WIGHT_REDIS_URL: redis://store:6379/0
    WIGHT_BROKER_URL: redis://broker:6379/0
    WIGHT_ARCHIVE_URL: ${ARCHIVE_URL:-file:///archive}
    WIGHT_METRICS_PORT: "9860"
  depends_on:
    store: {condition: service_healthy}
    broker: {condition: service_healthy}

x-worker: &worker
  <<: *wight
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9860/metrics', timeout=4)"]
    interval: 30s
    timeout: 5s
    start_period: 30s

x-valkey: &valkey
  image: valkey/valkey:9.1-alpine
  restart: unless-stopped
  networks: [inside]
  healthcheck:
    test: [CMD, valkey-cli, -e, -p, "6379", ping]
    interval: 5s
    timeout: 3s
    start_period: 5m

services:
  api:
    <<: *wight
    command: [api, --port, "1860"]
    ports: ["${PUBLISH:-127.0.0.1:1860}:1860"]
    networks: [inside, outside]
    ulimits: {nofile: 65536}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:1860/readyz', timeout=4)"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker-games:
    <<: *worker
    command: [worker, --queues, games, --processes, "1"]

  worker-bots:
    <<: *worker
    command: [worker, --queues, bots, --processes, "2"]

  worker-analysis:
    <<: *worker
    command: [worker, --queues, analysis, --processes, "2"]

  worker-batches:
    <<: *worker
    command: [worker, --queues, batches]
    cpu_shares: 256

  worker-webhooks:
    <<: *worker
    command: [worker, --queues, webhooks, --processes, "1"]
    networks: [inside, outside]

  store:
    <<: *valkey
    command: >-
      valkey-server --port 6379 --dir /data --save "" --appendonly yes --appendfsync always
      --maxmemory ${STORE_MEMORY:-2gb} --maxmemory-policy noeviction
    volumes: ["games:/data"]
    stop_grace_period: 60s

  broker:
    <<: *valkey
    command: valkey-server --port 6379 --save "" --appendonly no --maxmemory 256mb --maxmemory-policy noeviction

networks:
  # The store and the broker have no password: nothing outside this network reaches them.
  inside: {internal: true}
  outside: {}

volumes:
  games: {}
  archive: {}
