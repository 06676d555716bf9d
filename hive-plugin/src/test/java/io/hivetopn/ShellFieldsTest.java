package io.hivetopn;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.shell.TopNFilter;
import io.hivetopn.shell.TopNRoot;
import io.hivetopn.shell.TopNSummary;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellFieldsTest {
  /**
   * For a {@code List<?>}, the Kryo of Hive 3.1 asks its enclosing scopes what the elements are.
   * Under a projection within a projection those scopes form a loop, and its stack overflows.
   */
  @ParameterizedTest
  @ValueSource(classes = {TopNFilter.class, TopNRoot.class, TopNSummary.class})
  void noFieldHasAWildcard(Class<?> shell) {
    assertThat(shell.getDeclaredFields())
        .isNotEmpty()
        .noneMatch(field -> field.getGenericType().getTypeName().contains("?"));
  }
}
