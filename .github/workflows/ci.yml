name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: debian:12
      options: --init --shm-size 1g # the tests kill processes, and somebody has to reap them
    steps:
      - name: Install git, without which the checkout has no history
        run: |
          apt-get update -qq && apt-get install -qq bzip2 ca-certificates git
          git config --system safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # a test runs the released commit
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  compose:
    needs: checks
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - name: Fill in .env
        run: |
          echo KABALE_HOSTS=localhost > .env
          for name in KABALE_SECRET_KEY POSTGRES_PASSWORD REDIS_PASSWORD; do
            echo "$name=$(openssl rand -hex 32)" >> .env
          done
      - name: Build the images from a checkout that only its owner can read, and start the site
        run: |
          chmod -R go= .
          docker compose up --build --wait
      - name: Win a game through the proxy
        run: |
          docker compose cp proxy:/data/caddy/pki/authorities/local/root.crt "$RUNNER_TEMP/root.crt"
          SSL_CERT_FILE="$RUNNER_TEMP/root.crt" python3 .ci/play.py https://localhost
      - if: failure()
        run: docker compose logs
