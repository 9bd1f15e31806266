# The site in production. Fill in .env (see .env.example), then: docker compose up --detach --build

x-site: &site
  build: {context: ., target: site}
  env_file: .env
  environment:
    KABALE_PRODUCTION: "on"
    KABALE_HOSTS: ${KABALE_HOSTS:?Name the site in .env}
    KABALE_SECRET_KEY: ${KABALE_SECRET_KEY:?Put a secret in .env}
    DATABASE_URL: postgresql://kabale:${POSTGRES_PASSWORD:?Put a secret in .env}@postgres:5432/kabale
    REDIS_URL: redis://:${REDIS_PASSWORD:?Put a secret in .env}@redis:6379/0
  volumes: ["site:/data"]
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging: &logging {driver: local}  # rotates, unlike the default
  depends_on:
    prepare: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-probe: &probe {interval: 10s, timeout: 5s, retries: 3, start_period: 60s}

x-answers: &answers
  <<: *probe
  test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]

services:
  proxy:
    build: {context: ., target: proxy}
    # Caddy takes neither the commas nor the leading dots that the site allows in KABALE_HOSTS.
    command:
      - sh
      - -c
      - >-
        KABALE_HOSTS=$$(echo "$$KABALE_HOSTS" | tr ', ' '\n\n' | sed 's/^[.]//' | sort -u | xargs)
        exec caddy run --adapter caddyfile --config /etc/caddy/Caddyfile
    environment:
      KABALE_HOSTS: ${KABALE_HOSTS:?Name the site in .env}
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [default, public]
    volumes: ["certificates:/data"]
    restart: unless-stopped
    logging: *logging
    depends_on:
      web: {condition: service_healthy}
      sockets: {condition: service_healthy}
    healthcheck:
      <<: *probe
      test: [CMD, nc, -z, 127.0.0.1, "443"]

  prepare:
    <<: *site
    command: [kabale, run, prepare]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  web:
    <<: *site
    command: [kabale, run, web, --host, 0.0.0.0, --port, "8000", --processes, "${WEB_PROCESSES:-2}"]
    healthcheck: *answers

  sockets:
    <<: *site
    command: [kabale, run, sockets, --host, 0.0.0.0, --port, "8000"]
    healthcheck: *answers

  worker:
    <<: *site
    command: [kabale, run, worker]
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, "find $${TMPDIR:-/tmp}/kabale-worker-lives -mmin -1 | grep -q ."]

  beat:
    <<: *site
    command: [kabale, run, beat]
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, "find $${TMPDIR:-/tmp}/kabale-beat-lives -mmin -1 | grep -q ."]

  postgres:
    image: postgres:17
    user: postgres
    # A failed statement's text and details may hold a seed or a session's key.
    command: [postgres, -c, max_connections=200, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: kabale
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a secret in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    shm_size: 256mb
    restart: unless-stopped
    logging: *logging
    healthcheck:
      <<: *probe
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, "5432", -U, kabale]

  redis:
    image: redis:7
    user: redis
    # It holds nothing that must outlive it, so it has no volume.
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-ttl,
              --requirepass, "${REDIS_PASSWORD:?Put a secret in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Put a secret in .env}
    restart: unless-stopped
    logging: *logging
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]

networks:
  # Without IPv6 here, Docker would relay all IPv6 visitors from one address, and they would share its rate limits.
  # The others stay on IPv4, which is all that they listen on.
  public:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd6b:6162:616c::/64"}]

volumes:
  certificates:
  database:
  site:
