package io.hivetopn.qtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QFileTest {
  @Test
  void aDirectiveHoldsForOneStatementButModesStay() {
    QFile file = QFile.parse("A;\n--! modes row\n--! pruned\n-- why; it's so\nB; C;\n--! modes\nD");
    assertThat(file.steps)
        .extracting(step -> step.sql + " " + step.directives.pruning + " " + step.executions)
        .containsExactly(
            "A UNCHECKED []", "B REQUIRED [ROW]", "C UNCHECKED [ROW]", "D UNCHECKED []");
  }

  /** A directive that is ignored is a check that never runs. */
  @ParameterizedTest
  @CsvSource({
    "--! prunned/A;, Line 1: 'prunned' is unknown",
    "--! pruned/--! not pruned/A;, Line 2: 'not pruned' is unknown",
    "--! fails/--! pruned/A;, no rows or counters",
    "--! modes fast/A;, vector and row",
    "A/--! pruned/B;, inside a statement",
    "A;/--! pruned, has no statement"
  })
  void rejectsADirectiveThatCannotApply(String lines, String message) {
    assertThatThrownBy(() -> QFile.parse(lines.replace('/', '\n'))).hasMessageContaining(message);
  }
}
