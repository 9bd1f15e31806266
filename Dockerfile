# Caddy's own image runs as root.
FROM caddy:2.11 AS proxy
COPY deploy/Caddyfile /etc/caddy/Caddyfile
# COPY keeps the checkout's modes, which may let only the owner read.
RUN chmod -R a+rX /etc/caddy && chown -R 10001:10001 /data /config
USER 10001:10001

FROM python:3.13-slim AS build
RUN python -m venv /opt/kabale
COPY . /source
RUN /opt/kabale/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source && chmod -R a+rX /opt/kabale

FROM python:3.13-slim AS site
RUN useradd --uid 10001 --create-home kabale && install -d -o kabale -m 700 /data
COPY --from=build /opt/kabale /opt/kabale
ENV PATH=/opt/kabale/bin:$PATH KABALE_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
CMD ["kabale", "serve", "--host", "0.0.0.0"]
