name: v2t

x-v2t: &v2t
  build:
    context: .
    args:
      WHISPER_MODEL: ${V2T_WHISPER_MODEL:-}  # The workers have no route out, so the image must hold it.
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    V2T_DATABASE_URL: postgresql://v2t:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/v2t
    V2T_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
  env_file: [{path: settings.env, required: false}]  # Any other V2T_ settings.
  volumes: ["data:/data"]
  networks: [inside]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, v2t, check]
    interval: 60s
    timeout: 30s

services:
  api:
    <<: *v2t
    command: [api, --host, 0.0.0.0, --port, "8000"]
    ports: ["${V2T_PUBLISH:-127.0.0.1:8000}:8000"]
    networks: [inside, published]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/health/ready')"]
      interval: 10s
      timeout: 15s

  worker:
    <<: *v2t
    command: [worker, --queue, reading]
    scale: ${V2T_WORKERS:-2}

  trainer:
    <<: *v2t
    command: [worker, --queue, training]
    scale: ${V2T_TRAINERS:-1}

  viewer:
    <<: *v2t
    command: [worker, --queue, viewing]

  scheduler:
    <<: *v2t
    command: [scheduler]

  migrate:
    <<: *v2t
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck: {disable: true}

  postgres:
    image: postgres:15
    command: [postgres, -c, log_error_verbosity=terse]  # Else its errors quote rows, and so words.
    restart: unless-stopped
    environment:
      POSTGRES_USER: v2t
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["records:/var/lib/postgresql/data"]
    networks: [inside]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, v2t]
      interval: 5s
      retries: 12

  # Its messages only wake workers, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    networks: [inside]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 12

networks:
  inside: {internal: true}  # no route out
  published: {}

volumes:
  data:
  records:
