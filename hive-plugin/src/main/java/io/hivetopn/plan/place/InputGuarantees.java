package io.hivetopn.plan.place;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Getters;
import io.hivetopn.compat.OrcPlugins;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.List;
import java.util.ServiceConfigurationError;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * What can be relied on about a scan's rows beyond those that a sink has in hand.
 *
 * <p>A sink's own cutoff is always true: the k rows behind it are in its output, and share that
 * output's fate. Any other rests on rows that are expected: in the same batch, in the file's
 * statistics, or in another task. This is the one place that decides whether they will arrive.
 */
final class InputGuarantees {
  private static final List<String> TOLERANCES =
      asList(
          "tez.vertex.failures.maxpercent",
          "mapreduce.map.failures.maxpercent",
          "mapreduce.map.skip.maxrecords");

  /** Classes that may end a file quietly where reading it fails. */
  private static final String ERROR_HANDLERS = "hive.io.exception.handlers";

  /** Whether the reader returns all that its files store. */
  final Outcome<ScanChain> readerShowsEveryRow;

  /** Whether, beyond that, the job fails rather than do without some of those rows. */
  private final Outcome<ScanChain> everyRowIsRead;

  InputGuarantees(ScanChain chain, HiveConf conf) {
    readerShowsEveryRow = showsEveryRow(chain);
    everyRowIsRead = readerShowsEveryRow.then(same -> losesNoRow(same, conf));
  }

  /** Whether each row of each file competes for the answer. */
  boolean everyRowCounts() {
    return everyRowIsRead.isProved() && !everyRowIsRead.get().hasFilter;
  }

  /**
   * Whether a row that one attempt's sink has seen competes even if that attempt is lost. Its retry
   * has to give the sink the same keys.
   */
  Outcome<ScanChain> everyRowRepeats() {
    return everyRowIsRead.then(InputGuarantees::repeats);
  }

  private static Outcome<ScanChain> showsEveryRow(ScanChain chain) {
    if (chain.scan.getRowLimit() >= 0 || Getters.samplesSplits(chain.work)) {
      return Outcome.refused(Reason.SAMPLED);
    }
    if (chain.partitions().stream()
        .noneMatch(partition -> partition.getInputFileFormatClass() == OrcInputFormat.class)) {
      return Outcome.of(chain);
    }
    // Even one that the site has left off, since ours would switch it on.
    List<Object> plugins;
    try {
      plugins = OrcPlugins.others();
    } catch (ServiceConfigurationError broken) {
      return Outcome.refused(Reason.OTHER_ORC_PLUGIN, broken.toString());
    }
    return plugins.isEmpty()
        ? Outcome.of(chain)
        : Outcome.refused(Reason.OTHER_ORC_PLUGIN, plugins.get(0).getClass().getName());
  }

  private static Outcome<ScanChain> losesNoRow(ScanChain chain, HiveConf conf) {
    // Tez reads this file, and Hive's configuration does not.
    Configuration tezSite = new Configuration(false);
    tezSite.addResource("tez-site.xml");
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
