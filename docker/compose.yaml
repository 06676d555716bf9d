name: hive-topn

services:
  hive:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        HIVE_VERSION: ${HIVE_VERSION:-4.0.1}
    image: hive-topn:${HIVE_VERSION:-4.0.1}
    environment:
      # The entry point puts these after its own -Xmx1G.
      SERVICE_OPTS: -Xmx2g
    # The server asks for no password.
    ports:
      - 127.0.0.1:${HIVE_PORT:-10000}:10000
