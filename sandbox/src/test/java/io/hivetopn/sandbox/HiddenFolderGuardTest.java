package io.hivetopn.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HiddenFolderGuardTest {
  @ParameterizedTest
  @ValueSource(strings = {"/a/.cache/t", "/_work/t", "/a/_t", "/a.b/c_d./t", "file:/a/t"})
  void objectsWhereHiveHidesFiles(String path) {
    assertThat(HiddenFolderGuard.objection(path).isPresent())
        .isNotEqualTo(AcidUtils.acidTempDirFilter.accept(new Path(path)));
  }
}
