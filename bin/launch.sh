# shellcheck shell=bash
# What the commands in this folder share. They source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jar=$root/hive-plugin/target/hive-topn.jar

# build MODULE: packages the module and those that it needs, unless no source has changed.
build() {
  local target=$root/$1/target
  local stamp=$target/$1.stamp
  if [[ -f $stamp && -f $jar && -f $target/hive-topn-$1.jar ]] &&
    [[ -z $(find "$root"/pom.xml "$root"/{hive-plugin,client,sandbox,"$1"}/{pom.xml,src/main} -newer "$stamp") ]]; then
    return
  fi
  if ! command -v mvn >/dev/null; then
    echo "${0##*/}: the build needs Maven, and mvn is not on the PATH." >&2
    exit 1
  fi
  echo "Building. The first time, Maven downloads Hive, which takes a few minutes." >&2
  # Standard input may be the script, and standard output is for rows.
  (cd "$root" && mvn --batch-mode --quiet -Dquick -DskipTests --projects "hive-plugin,$1" --also-make package) </dev/null >&2
  touch "$stamp"
}

# class_path MODULE: prints the module's class path, which does not hold the jar.
class_path() {
  echo "$root/$1/target/hive-topn-$1.jar:$(<"$root/$1/target/classpath.txt")"
}

# launch CLASS_PATH MAIN_CLASS ARGUMENT...: becomes a JVM with the options in the array jvm_options.
launch() {
  # JAVA_OPTS holds several words, and comes last so that it wins.
  local java_opts
  read -ra java_opts <<<"${JAVA_OPTS:-}"
  # shellcheck disable=SC2154
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" "@$root/sandbox/jvm.args" "-Dhivetopn.jar=$jar" \
    "${jvm_options[@]}" ${java_opts[@]+"${java_opts[@]}"} -cp "$@"
}
