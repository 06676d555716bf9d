package io.hivetopn.sandbox.cli;

import io.hivetopn.client.Console;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.sandbox.HiddenFolderGuard;
import java.util.Optional;

/**
 * The demo's {@code MERGE}. As a session, it makes a write comparable: each run starts on the same
 * target, and has the rows that it leaves there for its answer.
 */
final class DemoMerge implements Session {
  private static final String MERGE =
      "MERGE INTO last_sales t\n"
          + "USING (SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY customer ORDER BY id DESC) r FROM sales) x WHERE r = 1) s\n"
          + "ON t.customer = s.customer\n"
          + "WHEN MATCHED THEN UPDATE SET id = s.id, receipt = s.receipt\n"
          + "WHEN NOT MATCHED THEN INSERT VALUES (s.customer, s.id, s.receipt)";

  /** Every other customer is known already. */
  private static final String SNAPSHOT =
      "INSERT OVERWRITE TABLE last_sales SELECT 2 * i, -1, 'none'"
          + " FROM (SELECT posexplode(split(space(49999), ' ')) AS (i, unused)) positions";

  private final Session session;

  private DemoMerge(Session session) {
    this.session = session;
  }

  static void compare(Session session, Console console) {
    console.answer("-- The latest sale of each customer, merged into a transactional table");
    Optional<String> objection =
        HiddenFolderGuard.objection(
            session.run("SET hive.metastore.warehouse.dir").rows().get(0).toString());
    if (objection.isPresent()) {
      console.answer("  Left out. " + objection.get());
      return;
    }
    session.run("DROP TABLE IF EXISTS last_sales");
    session.run(
        "CREATE TABLE last_sales (customer int, id bigint, receipt string)"
            + " STORED AS ORC TBLPROPERTIES ('transactional' = 'true')");
    console.answer(MERGE + ";");
    Session merging = new DemoMerge(session);
    merging.run(MERGE);
    new Comparison(merging, console).afterWarmUp(MERGE);
  }

  @Override
  public Result run(String sql, Mode mode) {
    session.run(SNAPSHOT);
    Result merge = session.run(sql, mode);
    Result target = session.run("SELECT * FROM last_sales", Mode.STOCK);
    return new Result(
        target.columns(), target.rows(), merge.elapsed(), merge.counters(), merge.warnings());
  }

  /** The session is the demo's to close. */
  @Override
  public void close() {}
}
