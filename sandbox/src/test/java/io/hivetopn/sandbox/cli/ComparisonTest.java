package io.hivetopn.sandbox.cli;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Collections.singletonMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Console;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The report, on answers that a sound Hive would not give. SandboxTest has the real one. */
class ComparisonTest {
  private final List<Mode> runs = new ArrayList<>();

  @Test
  void warmsUpBothSidesAndShowsThemSideBySide() {
    assertThat(compare("SELECT a FROM t", result(4, 3000, "1", "2"), result(1, 10, "2", "1")))
        .containsPattern("time +4.00 s +1.00 s +4.0x")
        .containsPattern("shuffled rows +3,000 +10 +300.0x")
        .contains("Same answer: 2 rows.");
    assertThat(runs).containsExactly(Mode.JAR, Mode.STOCK, Mode.STOCK, Mode.JAR);
  }

  @Test
  void runsASlowStockQueryOnce() {
    compare("SELECT a FROM t", result(50, 1, "1"), result(1, 1, "1"));
    assertThat(runs).containsExactly(Mode.JAR, Mode.STOCK, Mode.JAR);
  }

  @Test
  void showsRowsThatDifferEvenIfOnlyInTheirCopies() {
    assertThat(compare("SELECT a FROM t", result(1, 1, "1", "1", "2"), result(1, 1, "1", "2", "2")))
        .containsSubsequence(
            "DIFFERENT",
            "Only from stock, 1 row:\n    1\n",
            "Only with the jar, 1 row:\n    2\n",
            "several right answers");
  }

  @Test
  void tellsOfAnotherOrder() {
    assertThat(
            compare("SELECT a FROM t ORDER BY b", result(1, 1, "1", "2"), result(1, 1, "2", "1")))
        .contains("in another order");
  }

  @Test
  void runsAWriteOnceEvenIfAVariableHidesIt() {
    Result nothing = new Result(emptyList(), emptyList(), Duration.ZERO, Collections.emptyMap());
    compare("FROM t ${write}", nothing, nothing);
    assertThat(runs).containsExactly(Mode.JAR);
  }

  private String compare(String sql, Result stock, Result jar) {
    Session session =
        new Session() {
          @Override
          public Result run(String statement, Mode mode) {
            runs.add(mode);
            return mode == Mode.JAR ? jar : stock;
          }

          @Override
          public void close() {}
        };
    StringWriter out = new StringWriter();
    new Comparison(session, new Console(new PrintWriter(out), new PrintWriter(new StringWriter())))
        .run(sql);
    return out.toString();
  }

  private static Result result(int seconds, long shuffled, String... values) {
    return new Result(
        singletonList("a"),
        Arrays.stream(values).map(Collections::singletonList).collect(Collectors.toList()),
        Duration.ofSeconds(seconds),
        singletonMap("RECORDS_OUT_INTERMEDIATE_Map_1", shuffled));
  }
}
