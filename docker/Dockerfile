# HiveServer2 with hive-topn on for everyone. The context is the top of the checkout.
#   standalone  the default: Hive's jars from Maven, on Debian
#   official    a thin layer on apache/hive:HIVE_VERSION
ARG DEBIAN=debian:bookworm-slim
ARG HIVE_VERSION=4.0.1

FROM ${DEBIAN} AS java
RUN apt-get update \
  && apt-get install --yes --no-install-recommends openjdk-17-jre-headless \
  && rm -rf /var/lib/apt/lists/*

FROM java AS build
RUN apt-get update && apt-get install --yes --no-install-recommends openjdk-17-jdk-headless maven
WORKDIR /src
COPY . .
# Beeline 4.0.1 is not on Maven Central. That of 3.1.3 works on the jars of 4.0.1.
RUN --mount=type=cache,target=/root/.m2 \
  mvn --batch-mode --quiet -Dquick -DskipTests --projects sandbox --also-make package \
  && for artifact in org.apache.hive:hive-beeline:3.1.3 net.sf.supercsv:super-csv:2.2.0; do \
    mvn --batch-mode --quiet --non-recursive dependency:copy \
      "-Dartifact=$artifact" -DoutputDirectory=/opt/hive/beeline || exit; \
  done \
  && mkdir /opt/hive/lib \
  && jars=sandbox/target/hive-topn-sandbox.jar:$(cat sandbox/target/classpath.txt) \
  && echo "$jars" | tr : '\n' | xargs cp --target-directory /opt/hive/lib \
  && echo "$jars" | sed 's|[^:]*/|/opt/hive/lib/|g' >/opt/hive/classpath.txt \
  && cp sandbox/jvm.args hive-plugin/target/hive-topn.jar /opt/hive

FROM apache/hive:${HIVE_VERSION} AS official
# Hive's launcher puts auxlib/ on the class path and in hive.aux.jars.path.
COPY --from=build /opt/hive/hive-topn.jar /opt/hive/auxlib/
COPY docker/hiveserver2-site.xml /opt/hive/conf/
# HiveServer2 runs this file at the start of each connection.
COPY hive-plugin/src/main/resources/hive-topn-functions.sql /opt/hive/conf/.hiverc
COPY docker/bin/health /usr/local/bin/
ENV SERVICE_NAME=hiveserver2
# The server has the same process id at each start, and refuses to start if its pid file has that id.
# Docker gives each start an empty /dev/shm.
ENV HIVESERVER2_PID_DIR=/dev/shm
HEALTHCHECK --interval=30s --timeout=60s --start-period=180s CMD ["health"]

FROM java AS standalone
RUN useradd --uid 1000 --create-home hive && install --directory --owner hive --group hive /var/lib/hive
COPY --from=build /opt/hive /opt/hive
COPY docker/bin /usr/local/bin
USER hive
WORKDIR /home/hive
# A published port reaches the container's own address, not its loopback.
ENV HIVE_SERVER2_THRIFT_BIND_HOST=0.0.0.0 HIVE_CUSTOM_CONF_DIR=/etc/hive LANG=C.UTF-8
VOLUME /var/lib/hive
EXPOSE 10000
HEALTHCHECK --interval=30s --timeout=60s --start-period=180s CMD ["health"]
CMD ["hiveserver2"]
