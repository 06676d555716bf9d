package io.hivetopn.plan.rewrite;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Getters;
import io.hivetopn.compat.TezLoader;
import io.hivetopn.shell.TopNCombineFormat;
import io.hivetopn.shell.TopNOrcLikeHBase;
import io.hivetopn.shell.TopNParquetLikeHBase;
import io.hivetopn.shell.TopNSplit;
import io.hivetopn.spec.FileFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;

/** Gives the only scan of a map vertex our input formats. */
final class InputFormats {
  private InputFormats() {}

  /**
   * The action that does so, and cannot fail.
   *
   * @param properties what the formats are told
   * @param combinesFiles whether Hive makes the splits without asking each partition's format
   */
  static Runnable replacing(
      MapWork work, Map<String, String> properties, boolean combinesFiles, Configuration conf) {
    List<Runnable> changes = new ArrayList<>();
    // Clones, because other scans of the table share the original.
    IdentityHashMap<TableDesc, TableDesc> clones = new IdentityHashMap<>();
    for (PartitionDesc partition : Getters.partitions(work).values()) {
      TableDesc table =
          clones.computeIfAbsent(partition.getTableDesc(), old -> with(properties, old));
      changes.add(() -> partition.setTableDesc(table));
      FileFormat format = FileFormat.of(partition);
      if (format != null && !combinesFiles) {
        changes.add(
            () ->
                partition.setInputFileFormatClass(
                    format == FileFormat.ORC
                        ? TopNOrcLikeHBase.class
                        : TopNParquetLikeHBase.class));
      }
    }
    if (combinesFiles) {
      changes.add(() -> work.setInputformat(TopNCombineFormat.class.getName()));
    } else {
      changes.add(
          TezLoader.toShow(
              asList(TopNOrcLikeHBase.class, TopNParquetLikeHBase.class, TopNSplit.class), conf));
    }
    return () -> changes.forEach(Runnable::run);
  }

  private static TableDesc with(Map<String, String> added, TableDesc original) {
    Map<String, String> properties = new HashMap<>();
    if (original.getJobProperties() != null) {
      properties.putAll(original.getJobProperties());
    }
    properties.putAll(added);
    TableDesc table = (TableDesc) original.clone();
    table.setJobProperties(properties);
    return table;
  }
}
