name: hive-topn

services:
  hive:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      # Without HIVE_VERSION this is empty, which means the last stage: standalone.
      target: ${HIVE_VERSION:+official}
      args:
        DEBIAN: ${DEBIAN:-debian:bookworm-slim}
        HIVE_VERSION: ${HIVE_VERSION:-4.0.1}
    image: hive-topn:${HIVE_VERSION:-standalone}
    environment:
      SERVICE_OPTS: ${SERVICE_OPTS:--Xmx2g}
    # The server asks for no password.
    ports:
      - 127.0.0.1:${HIVE_PORT:-10000}:10000
    volumes:
      - tables:/var/lib/hive
      - ${HIVE_CONF:-./conf}:/etc/hive:ro

volumes:
  tables:
