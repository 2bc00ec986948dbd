name: showwork

x-service: &service
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  # The default of 10 s would cut off accepted requests: the shutdown delay, the deadline and 2 s come to 13 s.
  stop_grace_period: 20s
  # The number of threads follows this.
  cpus: 2
  environment:
    # Passed on only where your shell has them.
    SHOWWORK_API_KEYS:
    SHOWWORK_CORS_ORIGINS:
    SHOWWORK_LOG_FORMAT:

x-healthcheck: &healthcheck
  test: [CMD, showwork, health]
  interval: 10s
  timeout: 5s

services:
  cpu:
    <<: *service
    image: showwork:cpu
    build: {context: .., dockerfile: docker/Dockerfile, target: cpu}
    ports: ["127.0.0.1:8080:8080"]
    mem_limit: 1g
    healthcheck: {<<: *healthcheck, start_period: 60s}

  gpu:
    <<: *service
    profiles: [gpu]
    image: showwork:cuda
    build: {context: .., dockerfile: docker/Dockerfile, target: cuda}
    ports: ["127.0.0.1:8081:8080"]
    healthcheck: {<<: *healthcheck, start_period: 300s}
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}
