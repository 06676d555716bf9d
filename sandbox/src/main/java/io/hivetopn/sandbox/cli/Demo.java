package io.hivetopn.sandbox.cli;

import io.hivetopn.client.Console;
import io.hivetopn.client.Session;
import java.util.Locale;

/** Generates a table of sales, and compares a few queries on it. */
final class Demo {
  static final long DEFAULT_ROWS = 3_000_000;

  /** A few seconds of work, so that progress shows. */
  private static final long ROWS_PER_INSERT = 500_000;

  /**
   * Each has one right answer: it orders by a unique column, keeps ties, or selects only its key.
   */
  private static final String[][] QUERIES = {
    {
      "The three dearest sales of each shop",
      "SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY price DESC) r FROM sales) x WHERE r <= 3"
    },
    {
      "The latest sale of each customer",
      "SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY customer ORDER BY id DESC) r FROM sales) x WHERE r = 1"
    },
    {
      "The ten cheapest sales of each shop, with ties",
      "SELECT * FROM (SELECT *, rank() OVER (PARTITION BY shop ORDER BY price) r FROM sales) x WHERE r <= 10"
    },
    {"A limit on a column full of ties", "SELECT stars FROM sales ORDER BY stars DESC LIMIT 100"},
    {"The latest 100 sales", "SELECT * FROM sales ORDER BY id DESC LIMIT 100"},
    {
      "The ten products that sell most often",
      "SELECT product, count(*) AS n FROM sales GROUP BY product ORDER BY n DESC, product LIMIT 10"
    }
  };

  private Demo() {}

  static void run(Session session, Console console, long rows) {
    generate(session, console, rows);
    Comparison comparison = new Comparison(session, console);
    for (String[] query : QUERIES) {
      console.answer("-- " + query[0]);
      comparison.run(query[1]);
    }
    DemoMerge.compare(session, console);
  }

  private static void generate(Session session, Console console, long rows) {
    console.note("Generating " + Console.count(rows) + " in topn_demo.sales.");
    // A database of its own, since the folder may hold a user's table of the same name.
    session.run("CREATE DATABASE IF NOT EXISTS topn_demo");
    session.run("USE topn_demo");
    session.run("DROP TABLE IF EXISTS sales");
    session.run(
        "CREATE TABLE sales (id bigint, shop int, customer int, stars int, price double, receipt string, product bigint) STORED AS ORC");
    // Column statistics would be much of the wait, and the plans need those of one column only.
    session.run("SET hive.stats.column.autogather=false");
    for (long done = 0; done < rows; ) {
      long batch = Math.min(rows - done, ROWS_PER_INSERT);
      session.run(insert(done, batch));
      done += batch;
      console.note("  " + Console.number(done) + " of " + Console.number(rows));
    }
    session.run("ANALYZE TABLE sales COMPUTE STATISTICS FOR COLUMNS product");
  }

  /**
   * Hive has no range function, so the positions in a split string do the counting. The n-th of ten
   * million products sells about 1/n as often as the first, and a prime scatters their numbers.
   */
  private static String insert(long firstId, long rows) {
    return String.format(
        Locale.ROOT,
        "INSERT INTO sales"
            + " SELECT %1$dL + i, floor(rand(%1$d + 1) * 1000), floor(rand(%1$d + 2) * 100000),"
            + " 1 + floor(rand(%1$d + 3) * 5), rand(%1$d + 4) * 1000, md5(CAST(%1$dL + i AS string)),"
            + " floor(pow(10000000, rand(%1$d + 5))) * 7919 %% 10000019"
            + " FROM (SELECT posexplode(split(space(%2$d), ' ')) AS (i, unused)) positions",
        firstId,
        rows - 1);
  }
}
