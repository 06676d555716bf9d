#!/usr/bin/env bash
# Has other versions of the writers than the tests' own copy pyarrow's files, into this folder.
# Run it in the repository's root, after `mvn -DskipTests package`.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mvn -q -pl hive-plugin dependency:build-classpath "-Dmdep.outputFile=$work/classpath"

# write FILE ARTIFACT...: with these artifacts ahead of Hive's.
write() {
  local file=$1 artifact
  shift
  for artifact; do
    mvn -q -N dependency:copy "-Dartifact=$artifact" "-DoutputDirectory=$work/$file"
  done
  rm -f "$here/$file"
  (cd hive-plugin && java -cp "$work/$file/*:target/test-classes:$(<"$work/classpath")" \
    io.hivetopn.scan.Writers "$here/$file")
  rm -f "$here/.$file.crc"
}

for version in 1.5.1 1.5.8 1.6.14; do
  write "java-$version.orc" org.apache.orc:orc-{core,shims}:$version
done
write java-2.2.1.orc org.apache.orc:orc-{core,shims}:2.2.1 org.apache.orc:orc-format:1.1.1 \
  com.google.protobuf:protobuf-java:3.25.8 io.airlift:aircompressor:2.0.2
write java-1.10.0.parquet org.apache.parquet:parquet-hadoop-bundle:1.10.0
write java-1.17.1.parquet org.apache.parquet:parquet-{hadoop,column,common,encoding,format-structures,jackson}:1.17.1 \
  org.locationtech.jts:jts-core:1.20.0
write duckdb-1.4.1.parquet org.duckdb:duckdb_jdbc:1.4.1.0
