# The official Hive image with hive-topn on for everyone. The context is the top of the checkout.
ARG HIVE_VERSION=4.0.1

FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY pom.xml ./
COPY hive-plugin hive-plugin
RUN mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip --file hive-plugin/pom.xml package

FROM apache/hive:${HIVE_VERSION}
# Hive's launcher puts auxlib/ on the class path and in hive.aux.jars.path.
COPY --from=build /src/hive-plugin/target/hive-topn.jar /opt/hive/auxlib/
COPY docker/hiveserver2-site.xml /opt/hive/conf/
# HiveServer2 runs this file at the start of each connection.
COPY hive-plugin/src/main/resources/hive-topn-functions.sql /opt/hive/conf/.hiverc
ENV SERVICE_NAME=hiveserver2
# The server has the same process id at each start, and refuses to start if its pid file has that id.
# Docker gives each start an empty /dev/shm.
ENV HIVESERVER2_PID_DIR=/dev/shm
# Compiles only if the server can load the hook and has registered the functions.
HEALTHCHECK --interval=30s --timeout=60s --start-period=180s \
  CMD ["beeline", "-u", "jdbc:hive2://localhost:10000", "-e", "EXPLAIN SELECT array_top_n(array(1), 1)"]
