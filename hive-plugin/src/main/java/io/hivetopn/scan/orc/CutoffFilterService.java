package io.hivetopn.scan.orc;

import io.hivetopn.compat.OrcPlugins;
import io.hivetopn.cutoff.CutoffPredicate;
import io.hivetopn.cutoff.CutoffRegistry;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.spec.ScanSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.filter.BatchFilter;
import org.apache.orc.filter.PluginFilterService;
import org.jspecify.annotations.Nullable;

/** Internal. ORC finds this service in the jar, and asks it for a filter for each file it opens. */
public final class CutoffFilterService implements PluginFilterService {
  @Override
  public @Nullable BatchFilter getFilter(String file, Configuration job) {
    ScanSpec spec = ScanSpec.read(job);
    if (spec == null || isFilteredByAnother(file, job, spec)) {
      return null;
    }
    try (Reader reader = OrcFile.createReader(new Path(file), OrcFile.readerOptions(job))) {
      if (!SkippableFiles.include(reader, job, spec.storedKeys)) {
        return null;
      }
      TaskCutoffs cutoffs = CutoffRegistry.find(spec.id, job);
      CutoffPredicate predicate =
          new CutoffPredicate(cutoffs, spec.bound, spec.keys, spec.trust != ScanSpec.Trust.NONE);
      if (spec.trust == ScanSpec.Trust.STATISTICS) {
        new StatisticsCutoff(reader, spec.keys.order.get(0), spec.bound.k())
            .find(predicate)
            .ifPresent(cutoffs.cutoff()::tighten);
      }
      return new CutoffFilter(spec.storedKeys, cutoffs, predicate);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the footer of " + file, e);
    }
  }

  /** The planner has found no other plugin, but a task can have jars that the server lacks. */
  private static boolean isFilteredByAnother(String file, Configuration job, ScanSpec spec) {
    for (Object plugin : OrcPlugins.others()) {
      if (((PluginFilterService) plugin).getFilter(file, job) == null) {
        continue;
      }
      if (spec.switchesPluginsOn) {
        throw new IllegalStateException(
            "hive-topn has switched ORC's filter plugins on, and with them "
                + plugin.getClass().getName()
                + ", which only the tasks have. SET topn.scan.enabled=false, or give HiveServer2 that"
                + " plugin's jar too.");
      }
      return true;
    }
    return false;
  }
}
