package io.hivetopn.scan.orc;

import io.hivetopn.cutoff.CutoffPredicate;
import io.hivetopn.cutoff.CutoffRegistry;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.spec.ScanSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.filter.BatchFilter;
import org.apache.orc.filter.PluginFilterService;
import org.jspecify.annotations.Nullable;

/** Internal. ORC finds this service in the jar, and asks it for a filter for each file it opens. */
public final class CutoffFilterService implements PluginFilterService {
  @Override
  public @Nullable BatchFilter getFilter(String file, Configuration job) {
    ScanSpec spec = ScanSpec.read(job);
    if (spec == null) {
      return null;
    }
    TypeDescription table = OrcInputFormat.getDesiredRowTypeDescr(job, false, Integer.MAX_VALUE);
    try (Reader reader = OrcFile.createReader(new Path(file), OrcFile.readerOptions(job))) {
      if (table == null || !canFilter(reader, table, spec.storedKeys)) {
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

  /**
   * ORC is only trusted to skip rows of columns that it reads as they were written, in its current
   * format. A file may lack columns that were added to the table later, but none of the keys.
   */
  private static boolean canFilter(Reader reader, TypeDescription table, List<String> keyColumns) {
    TypeDescription file = reader.getSchema();
    if (reader.getFileVersion() != OrcFile.Version.V_0_12
        || file.getCategory() != TypeDescription.Category.STRUCT) {
      return false;
    }
    return startsWith(table.getFieldNames(), file.getFieldNames())
        && startsWith(table.getChildren(), file.getChildren())
        && file.getFieldNames().containsAll(keyColumns);
  }

  private static <T> boolean startsWith(List<T> whole, List<T> start) {
    return whole.size() >= start.size() && whole.subList(0, start.size()).equals(start);
  }
}
