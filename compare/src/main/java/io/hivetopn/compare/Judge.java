package io.hivetopn.compare;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.client.StatementException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds out why two checksums differ. Each step costs further runs, so the likely come first. */
final class Judge {
  private final Session sides;
  private final Checksum checksum;
  private final Views views;
  private final Progress progress;

  Judge(Session sides, Checksum checksum, Views views, Progress progress) {
    this.sides = sides;
    this.checksum = checksum;
    this.views = views;
    this.progress = progress;
  }

  /** Takes the results of the query's exact checksum. */
  Outcome judge(String query, Result stock, Result jar) {
    if (agree(stock, jar)) {
      return Outcome.SAME;
    }
    try {
      return judgeRounding(query, stock, jar);
    } catch (StatementException e) {
      throw new NotComparedException(
          "the answers differ, and ties could not be ruled out. Add a unique column to each"
              + " ORDER BY. "
              + e.reason());
    }
  }

  private Outcome judgeRounding(String query, Result stock, Result jar) {
    if (checksum.loose(query).equals(checksum.exact(query))) {
      return judgeTies(query, stock, jar);
    }
    progress.say("The checksums differ. Trying again with rounded numbers and sorted arrays.");
    Result looseStock = run(query, Mode.STOCK);
    Result looseJar = run(query, Mode.JAR);
    return agree(looseStock, looseJar)
        ? Outcome.SAME_BUT_ROUNDING
        : judgeTies(query, looseStock, looseJar);
  }

  /** Ties are an excuse only if stock Hive's own answer depends on how they are broken. */
  private Outcome judgeTies(String query, Result stock, Result jar) {
    progress.say("The checksums differ. Looking for ties.");
    String whole = views.inline(query);
    String oneWay = TieBreak.oneWay(whole);
    if (oneWay.equals(whole)) {
      return blame(query, stock, jar);
    }
    Result first = run(oneWay, Mode.STOCK);
    Result second = run(TieBreak.otherWay(whole), Mode.STOCK);
    if (agree(first, second)) {
      return blame(query, stock, jar);
    }
    Result untiedJar = run(oneWay, Mode.JAR);
    if (!agree(first, untiedJar)) {
      return blame(oneWay, first, untiedJar);
    }
    if (rows(jar) != rows(first) && rows(stock) == rows(first) && rows(second) == rows(first)) {
      throw new NotComparedException(
          "it cuts through ties, but they may not explain why the numbers of rows differ. Add a"
              + " unique column to each ORDER BY.");
    }
    return Outcome.TIES;
  }

  private Outcome blame(String query, Result stock, Result jar) {
    progress.say("Looking for the side that is wrong.");
    if (!agree(stock, run(query, Mode.STOCK))) {
      throw new NotComparedException(
          "stock Hive's own answer changes from run to run. Look for rand() or the like, or for a"
              + " table that is being written.");
    }
    return agree(jar, run(query, Mode.UNPRUNED)) ? Outcome.STOCK_IS_WRONG : Outcome.DIFFERENT;
  }

  private Result run(String query, Mode mode) {
    return sides.run(checksum.loose(query), mode);
  }

  private static boolean agree(Result one, Result other) {
    return one.rows().equals(other.rows());
  }

  static long rows(Result checksum) {
    List<@Nullable String> row = checksum.rows().get(0);
    return Long.parseLong(Objects.requireNonNull(row.get(0)));
  }
}
