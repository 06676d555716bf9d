package io.hivetopn.qtests.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hivetopn.client.Session;
import io.hivetopn.qtests.SharedHive;
import io.hivetopn.sandbox.TransactionTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs the cases of consecutive seeds, or of those that between them have every feature. */
@ExtendWith(SharedHive.class)
@Tag("long")
class DifferentialTest {
  private static final int SAMPLE_QUERIES = 100;
  private static final long FIRST_SEED =
      Long.parseLong(System.getProperty("differential.seed", "0"));
  private static final int QUERIES =
      Integer.parseInt(System.getProperty("differential.queries", String.valueOf(SAMPLE_QUERIES)));

  /** Mostly negative, as those share their tables. A change to the generator needs others. */
  private static final long[] COVERING_SEEDS = {
    -99, -113, -125, -129, -159, -201, -251, -282, -323, -370, -421, -449, -477, -490, -498, -747,
    -875, -296, -2826, -1995, -255631, -13705, -393685, 120, 152, 1194
  };

  private static final Path FOLDER = Paths.get("target", "differential");

  @Test
  @Tag("soak")
  void theJarGivesOnlyAnswersThatTiesAllow(Session session) throws IOException, SQLException {
    assertThat(QUERIES).as("differential.queries").isPositive();
    Tally tally = run(LongStream.iterate(FIRST_SEED, seed -> seed + 1), QUERIES, session);
    if (QUERIES >= SAMPLE_QUERIES) {
      assertShares(tally);
    }
  }

  @Test
  void fixedSeedsCoverEveryFeature(Session session) throws IOException, SQLException {
    assumeTrue(SharedHive.isAsRecorded() && System.getProperty("differential.seed") == null);
    Tally tally = run(LongStream.of(COVERING_SEEDS), COVERING_SEEDS.length, session);

    assertThat(tally.features)
        .containsKeys("QUALIFY", Macros.PREFIX, "NONE", "ZLIB", "SNAPPY", "LZ4")
        .containsKeys("blocks", "early back-off", "late back-off")
        .containsKeys(Arrays.stream(Shape.values()).map(Shape::name).toArray(String[]::new));
    Tally.SKIPPED.forEach(
        zones -> assertThat(tally.features).containsKeys(zones + " in ORC", zones + " in PARQUET"));
  }

  /** Runs so many of the seeds' cases, of those that this Hive can. */
  private static Tally run(LongStream seeds, int queries, Session session)
      throws IOException, SQLException {
    boolean hasTransactions = SharedHive.canHaveTransactions();
    if (hasTransactions) {
      TransactionTables.create(session);
    }
    boolean isHive3 = session.run("SELECT version()").rows().get(0).get(0).startsWith("3.");
    Tally tally = new Tally();
    List<String> faults = new ArrayList<>();
    try (DuckDb duckDb = new DuckDb()) {
      Judge judge = new Judge(session, duckDb);
      for (PrimitiveIterator.OfLong next = seeds.iterator(); tally.queries < queries; ) {
        Case generated = new Case(next.nextLong());
        if ((!hasTransactions && generated.isTransactional())
            || (isHive3 && generated.needsHive4())
            || (SharedHive.isLlap() && generated.needsContainers())) {
          continue;
        }
        Verdict verdict = judge.judge(generated);
        tally.add(generated, verdict);
        if (verdict.blamesJar() && faults.isEmpty()) {
          Case small = Shrinker.shrink(generated, verdict.kind, judge);
          faults.add(report(small, judge.judge(small)) + "\n\n" + small.toQFile());
        } else if (verdict.blamesJar()) {
          faults.add(report(generated, verdict));
        } else if (verdict.kind != Verdict.Kind.RIGHT) {
          report(generated, verdict);
        }
        if (tally.queries % 50 == 0 || tally.queries == queries) {
          System.out.println("Up to seed " + generated.seed + ", " + tally);
        }
      }
    }
    assertThat(faults).withFailMessage(() -> String.join("\n\n", faults)).isEmpty();
    return tally;
  }

  /** A run proves little if the jar had nothing to do, or if Hive's faults hid its answers. */
  private static void assertShares(Tally tally) {
    int unjudged = tally.count(Verdict.Kind.HIVE_WRONG) + tally.count(Verdict.Kind.HIVE_FAILS);
    assertThat(unjudged).as("wrong or failed even unpruned").isLessThanOrEqualTo(QUERIES / 10);
    assertThat(tally.pruned).as("pruned").isGreaterThanOrEqualTo(QUERIES / 3);
    assertThat(tally.flushed).as("flushed").isGreaterThanOrEqualTo(QUERIES / 25);
    // On LLAP nothing counts what is skipped.
    if (!SharedHive.isLlap()) {
      assertThat(tally.skipped).as("skipped zones").isGreaterThanOrEqualTo(QUERIES / 50);
    }

    // Hive 3.1 and MapReduce have no cutoff in the reader.
    if (SharedHive.isAsRecorded()) {
      assertThat(tally.cutInReader)
          .as("cut off in the reader")
          .isGreaterThanOrEqualTo(QUERIES / 25);
    }
  }

  /** Writes the case's .q file, prints a line about it, and returns that with the whole reason. */
  private static String report(Case generated, Verdict verdict) throws IOException {
    Path file = Files.createDirectories(FOLDER).resolve("seed_" + generated.seed + ".q");
    String reason = "-- " + verdict.reason.replace("\n", "\n-- ") + "\n";
    Files.write(file, (reason + generated.toQFile()).getBytes(UTF_8));
    String headline =
        "Seed " + generated.seed + ": " + verdict.kind + ", see " + file.toAbsolutePath();
    System.out.println(headline);
    return headline + "\n" + verdict.reason;
  }
}
