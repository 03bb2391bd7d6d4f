# Needs NEO4J_PASSWORD and TAP_TOKEN in the environment or in .env. See docs/deployment.md.
name: topical-influence

x-tap: &tap
  build: .
  init: true
  stop_grace_period: 20s
  restart: unless-stopped
  environment:
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose one of 8 or more characters, with no slash}
    TAP_TOKEN: ${TAP_TOKEN:?choose a long random one} # a token that it made would be in its log
    TAP_HOSTS: server,${TAP_HOSTS:-} # other containers know it by the first
  volumes:
    - tap-home:/data
  depends_on:
    neo4j:
      condition: service_healthy

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose one of 8 or more characters, with no slash}
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${NEO4J_PAGE_CACHE:-1g}
      NEO4J_db_memory_transaction_max: ${NEO4J_TRANSACTION_MEMORY:-1g}
      NEO4J_server_jvm_additional: -XX:+ExitOnOutOfMemoryError
      # As for the managed database; server/database/config.py gives the reasons.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_db_checkpoint_interval_time: "10s"
      NEO4J_internal_dbms_bolt_netty__server__shutdown__quiet__period: "0"
      NEO4J_db_tx__log_rotation_retention__policy: "keep_none"
      NEO4J_db_tx__log_preallocate: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
    healthcheck:
      # HTTP opens after Bolt, and asking it needs neither a password nor a second JVM.
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      start_period: 5m

  server:
    <<: *tap
    command: [tap, serve, --host, 0.0.0.0, --port, "8000", --no-worker]
    ports:
      - 127.0.0.1:${TAP_PORT:-8000}:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/readyz")
      interval: 10s
      timeout: 5s
      start_period: 1m

  worker:
    <<: *tap
    command: [tap, worker]
    healthcheck:
      # It has no port, and the container ends if it does. This shows that it can use Neo4j.
      test: [CMD, tap, networks, --json]
      interval: 1m
      timeout: 30s
      start_period: 1m

  # No port is published: whoever reaches a Dask scheduler can run code on its workers.
  scheduler: &dask
    profiles: [cluster]
    build: .
    init: true
    restart: unless-stopped
    command: [dask, scheduler, --no-dashboard]

  solver:
    <<: *dask
    command: [dask, worker, "tcp://scheduler:8786", --no-dashboard]
    depends_on: [scheduler]

volumes:
  neo4j-data:
  tap-home:
