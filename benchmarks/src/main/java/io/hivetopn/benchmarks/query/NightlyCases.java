package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.Table;
import io.hivetopn.client.Session;
import io.hivetopn.sandbox.jobs.NightlyJob;
import java.util.List;

/** The nightly jobs, each timed until its answer is in a file. */
final class NightlyCases {
  /** Only its number of rows is used: Hive makes the jobs' tables. */
  private static final Input INPUT = Input.of(Table.EVENTS).with(Input.Access.NIGHTLY);

  private static final String ANSWER = "answer";

  private NightlyCases() {}

  static List<Case> all() {
    return NightlyJob.all().stream()
        .map(job -> Case.onHive("nightly/" + job.name, job.name, INPUT, query(job), Target.of(1.3)))
        .toList();
  }

  /** A query's rows go to a file like that from which a client would fetch them, and stay there. */
  private static Query query(NightlyJob job) {
    boolean writes = !job.check.isEmpty();
    return Query.of(
            writes ? job.sql : "CREATE TABLE " + ANSWER + " STORED AS SEQUENCEFILE AS " + job.sql)
        .checkedBy(
            "SELECT count(*), sum(hash(*)) FROM (%s) x"
                .formatted(writes ? job.check : "SELECT * FROM " + ANSWER))
        .with(job.settings);
  }

  static void useTables(Session session, long rows) {
    Databases.use(session, "nightly_" + rows, NightlyJob.tables(rows), "out_tag");
    session.run("DROP TABLE IF EXISTS " + ANSWER);
  }
}
