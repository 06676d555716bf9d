package io.hivetopn.qtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.OrcFilterContext;
import org.apache.orc.filter.BatchFilter;
import org.apache.orc.filter.PluginFilterService;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Rows that a file's statistics count, but that never reach the reducer. */
@ExtendWith(SharedHive.class)
public class MissingRowsTest {
  private static final String HIDING = "site.hides.ids.below";
  private static final String LEAST = "SELECT id FROM t ORDER BY id LIMIT 3";

  /** A site's own row filter. */
  public static final class HidingPlugin implements PluginFilterService {
    @Override
    public @Nullable BatchFilter getFilter(String file, Configuration job) {
      long least = job.getLong(HIDING, 0);
      return least == 0 ? null : new Hiding(least);
    }
  }

  private static final class Hiding implements BatchFilter {
    private final long least;

    Hiding(long least) {
      this.least = least;
    }

    @Override
    public String[] getColumnNames() {
      return new String[] {"id"};
    }

    @Override
    public void accept(OrcFilterContext batch) {
      long[] ids = ((LongColumnVector) batch.findColumnVector("id")[0]).vector;
      int kept = 0;
      for (int i = 0; i < batch.getSelectedSize(); i++) {
        int row = batch.isSelectedInUse() ? batch.getSelected()[i] : i;
        if (ids[row] >= least) {
          batch.getSelected()[kept++] = row;
        }
      }
      batch.setSelectedInUse(true);
      batch.setSelectedSize(kept);
    }
  }

  /** Fails the task that has the first split. */
  @SuppressWarnings("deprecation")
  public static final class FailOnZero extends org.apache.hadoop.hive.ql.exec.UDF {
    public int evaluate(int id) {
      if (id == 0) {
        throw new IllegalArgumentException("This task fails on purpose.");
      }
      return id;
    }
  }

  private Session session;

  /** One file of three stripes. */
  @BeforeEach
  void createTable(Session newSession) {
    session = newSession;
    session.run(
        "CREATE TABLE t STORED AS ORC TBLPROPERTIES ('orc.stripe.row.count' = '10000') AS"
            + " SELECT id FROM (SELECT posexplode(split(space(29999), ' ')) AS (id, blank)) n");
  }

  @Test
  void anotherPluginHidesRowsExactlyWhenTheSiteHasSwitchedItOn(@TempDir Path folder)
      throws IOException {
    session.run(
        "ADD JAR "
            + Jars.with(
                folder,
                "META-INF/services/" + PluginFilterService.class.getName(),
                HidingPlugin.class.getName()));
    session.run("SET " + HIDING + "=20000");
    assertPruned(session.run(LEAST), "0", "1", "2");

    session.run("SET orc.filter.plugin=true");
    session.run("SET orc.filter.use.selected=true");
    assertPruned(session.run(LEAST), "20000", "20001", "20002");
    assertThat(session.run("EXPLAIN " + LEAST).rows().toString())
        .contains("orc.filter.plugin is on, and a plugin may hide rows")
        .doesNotContain("carried");
  }

  @Test
  void theJobGoesOnWithoutTheTaskThatHasTheBestRows() {
    session.run("CREATE TEMPORARY FUNCTION fail_on_zero AS '" + FailOnZero.class.getName() + "'");
    // The optimizer would call the function only after the limit.
    session.run("SET hive.cbo.enable=false");
    session.run("SET hive.exec.orc.split.strategy=ETL");
    session.run("SET mapreduce.input.fileinputformat.split.maxsize=1");
    session.run("SET tez.grouping.min-size=1");
    session.run("SET tez.grouping.max-size=1");
    session.run("SET tez.vertex.failures.maxpercent=50");

    Result result = session.run("SELECT id, fail_on_zero(id) FROM t ORDER BY id LIMIT 3");

    assertPruned(result, "10000 | 10000", "10001 | 10001", "10002 | 10002");
    assertThat(result.total("NUM_FAILED_TASKS")).isEqualTo(1);
  }

  private static void assertPruned(Result result, String... rows) {
    assertThat(Checks.literals(result)).containsExactly(rows);
    assertThat(result.total("TOPN_ROWS_SENT")).isPositive();
  }
}
