package io.hivetopn.plan.stage;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Getters;
import io.hivetopn.cutoff.Counting;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * What can be relied on about a scan's rows beyond those that a sink has in hand.
 *
 * <p>A sink's own cutoff is always true: the k rows behind it are in its output, and share that
 * output's fate. Any other rests on rows that are expected: in the same batch, in the file's
 * statistics, or in another task. This is the one place that decides whether they will arrive.
 */
public final class InputGuarantees {
  private static final List<String> TOLERANCES =
      asList(
          "tez.vertex.failures.maxpercent",
          "mapreduce.map.failures.maxpercent",
          "mapreduce.map.skip.maxrecords");

  /** Classes that may end a file quietly where reading it fails. */
  private static final String ERROR_HANDLERS = "hive.io.exception.handlers";

  private static final String ORC_PLUGINS = "orc.filter.plugin";

  /** The table properties that give each file a header or a footer. */
  public static final List<String> SKIPPED_LINES =
      asList("skip.header.line.count", "skip.footer.line.count");

  public final ScanChain chain;

  /** Whether no row's fate depends on how many the reader has returned before it. */
  public final Outcome<ScanChain> readerShowsEveryRow;

  /** Whether, beyond that, the job fails rather than do without a row. */
  private final Outcome<ScanChain> everyRowIsRead;

  private InputGuarantees(ScanChain chain, Outcome<ScanChain> shown, Outcome<ScanChain> read) {
    this.chain = chain;
    readerShowsEveryRow = shown;
    everyRowIsRead = read;
  }

  public static InputGuarantees of(ScanChain chain, HiveConf conf) {
    Outcome<ScanChain> shown = showsEveryRow(chain);
    return new InputGuarantees(chain, shown, shown.then(same -> losesNoRow(same, conf)));
  }

  /** Whether each row of each file counts, given whether each that leaves the chain does. */
  public Counting ofFiles(Counting pastTheChain) {
    return pastTheChain.unless(!everyRowIsRead.isProved() || chain.hasFilter || chain.hasDeletes());
  }

  /**
   * Whether a row that one attempt's sink has seen competes even if that attempt is lost. Its retry
   * has to give the sink the same keys.
   */
  public Outcome<ScanChain> everyRowRepeats() {
    return everyRowIsRead.then(InputGuarantees::repeats);
  }

  private static Outcome<ScanChain> showsEveryRow(ScanChain chain) {
    if (chain.scan.getRowLimit() >= 0 || Getters.samplesSplits(chain.work)) {
      return Outcome.refused(Reason.SAMPLED);
    }
    // Hive takes the first and last rows that a reader gives it for the header and the footer.
    for (String name : SKIPPED_LINES) {
      if (!tableProperty(chain, name, "0").equals("0")
          && chain.partitions().stream().anyMatch(each -> FileFormat.of(each) != null)) {
        return Outcome.refused(Reason.SKIPS_LINES, name);
      }
    }
    return Outcome.of(chain);
  }

  private static String tableProperty(ScanChain chain, String name, String unset) {
    return chain.partitions().stream()
        .findFirst()
        .map(partition -> partition.getTableDesc().getProperties().getProperty(name))
        .orElse(unset);
  }

  private static Outcome<ScanChain> losesNoRow(ScanChain chain, HiveConf conf) {
    if (chain.partitions().stream().anyMatch(each -> FileFormat.of(each) == FileFormat.ORC)
        && (conf.getBoolean(ORC_PLUGINS, false)
            || Boolean.parseBoolean(tableProperty(chain, ORC_PLUGINS, "false")))) {
      return Outcome.refused(Reason.ORC_PLUGINS, ORC_PLUGINS);
    }
    Configuration tezSite = Plan.tezSite();
    for (String name : TOLERANCES) {
      if (conf.getFloat(name, tezSite.getFloat(name, 0)) != 0) {
        return Outcome.refused(Reason.ROWS_MAY_BE_LOST, name);
      }
    }
    return conf.getTrimmed(ERROR_HANDLERS, "").isEmpty()
        ? Outcome.of(chain)
        : Outcome.refused(Reason.ROWS_MAY_BE_LOST, ERROR_HANDLERS);
  }

  private static Outcome<ScanChain> repeats(ScanChain chain) {
    if (chain.partitions().stream().anyMatch(partition -> partition.getTableDesc().isNonNative())) {
      return Outcome.refused(Reason.STORAGE_HANDLER);
    }
    for (ExprNodeDesc expression : chain.expressions) {
      String unrepeatable = Expressions.unrepeatableCall(expression);
      if (unrepeatable != null) {
        return Outcome.refused(Reason.NOT_DETERMINISTIC, unrepeatable);
      }
      String users = Expressions.usersCall(expression);
      if (users != null) {
        return Outcome.refused(Reason.USERS_FUNCTION, users);
      }
    }
    return Outcome.of(chain);
  }
}
