package io.hivetopn.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.benchmarks.data.Table;
import io.hivetopn.benchmarks.query.Case;
import io.hivetopn.benchmarks.query.Cases;
import io.hivetopn.benchmarks.query.Input;
import io.hivetopn.benchmarks.query.Query;
import io.hivetopn.benchmarks.query.Target;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarkTest {
  private final List<Case> catalogue = new ArrayList<>(Cases.all());
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  /** One test, because a JVM starts only one Hive. */
  @Test
  @Tag("long")
  @Tag("soak")
  void timesCasesAndReportsTheOneWhoseAnswersDisagree(@TempDir Path folder) {
    Query best = Query.of("SELECT id FROM {table} ORDER BY id LIMIT 2");
    Query tooFew = Query.of("SELECT id FROM {table} ORDER BY id LIMIT 1");
    catalogue.add(
        new Case(
            "main/lost-row", "lost row", Input.of(Table.EVENTS), best, tooFew, best, Target.of(1)));
    String results = "--results=" + folder;

    int exitCode =
        run(
            "main/rank-few",
            "main/lost-row",
            "--rows=10000",
            "--repeats=1",
            "--contenders=jar,floor,duckdb",
            "--data=" + folder,
            results);

    assertThat(exitCode).as(err.toString()).isEqualTo(1);
    assertThat(err.toString().lines().filter(line -> line.startsWith("benchmark:")))
        .containsExactly("benchmark: main/lost-row failed; see above.");
    // Four tasks send ten rows for each of 20 groups, and the reducer sends its digest.
    assertThat(out.toString())
        .containsPattern("20 groups .* → 801 ")
        .containsPattern("lost row .*wrong answer")
        .contains("disagree in row 2: JAR has no row, and DUCKDB has [1]");
    assertThat(folder.resolve("chart.png")).isNotEmptyFile();

    String report = out.toString();
    assertThat(run("--report", results)).isZero();
    assertThat(out.toString()).isEqualTo(report + report);
  }

  @ParameterizedTest
  @CsvSource({
    "nothing, No case begins with 'nothing'",
    "--rows=5, --rows must be at least",
    "--repeats=0, --repeats must be at least 1",
    "--clear-gain=1, --clear-gain must be over 1",
    "--hive=2.3.9, --hive must be 3.1.3",
    "--hive=3.1.3 --llap, without --llap",
    "--contenders=spark, spark",
    "--generate --data=target/it's, Give --data with none of",
    "--report --results=target/nothing, No results are saved"
  })
  void namesBadInput(String args, String message) {
    assertThat(run(args.split(" "))).isEqualTo(2);
    assertThat(err.toString()).contains(message);
  }

  private int run(String... args) {
    return Benchmark.execute(catalogue, new PrintWriter(out), new PrintWriter(err), args);
  }
}
