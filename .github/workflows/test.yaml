name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: mvn --batch-mode --no-transfer-progress -Prelease verify
      - run: mvn --batch-mode --no-transfer-progress -Dquick -Plong verify
      - run: shellcheck .ci/run bin/* compare/src/release/compare docker/test docker/bin/*
      - uses: actions/upload-artifact@v4
        with:
          name: hive-topn
          path: |
            hive-plugin/target/hive-topn.jar
            hive-plugin/target/release/
            target/hive-topn-*.tar.gz

  matrix:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        target: [3.1.3, 4.1.0, 4.2.0, mr, server, yarn, llap, 3.1.3-yarn]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          # The last is the default.
          java-version: |
            8
            21
            17
          cache: maven
      - name: Allow user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: JAVA8_HOME=$JAVA_HOME_8_X64 JAVA21_HOME=$JAVA_HOME_21_X64 bin/test-on "$TARGET"
        env:
          TARGET: ${{ matrix.target }}

  docker:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: docker/test
