name: release

on:
  push:
    tags: ['v*']

permissions:
  contents: write

jobs:
  archive:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          # The last is the default.
          java-version: |
            8
            17
          cache: maven
      - run: mvn --batch-mode --no-transfer-progress -Prelease verify
      - name: Start the archive of the tag's version on Java 8
        run: |
          tar -xzf "target/hive-topn-${GITHUB_REF_NAME#v}.tar.gz" -C "$RUNNER_TEMP" --strip-components=1
          JAVA_HOME=$JAVA_HOME_8_X64 "$RUNNER_TEMP/bin/compare" --version
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." target/hive-topn-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
