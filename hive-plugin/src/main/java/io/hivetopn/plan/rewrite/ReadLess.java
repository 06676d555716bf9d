package io.hivetopn.plan.rewrite;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Getters;
import io.hivetopn.compat.TezLoader;
import io.hivetopn.shell.TopNCombineFormat;
import io.hivetopn.shell.TopNOrcLikeHBase;
import io.hivetopn.shell.TopNParquetLikeHBase;
import io.hivetopn.shell.TopNSplit;
import io.hivetopn.spec.FileFormat;
import io.hivetopn.spec.ScanSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;

/** Gives one scan our input formats, which apply the cutoffs of a sink or a filter. */
public final class ReadLess extends Edit {
  private final Operator<?> scan;
  private final List<Note> notes;
  private final List<Runnable> changes = new ArrayList<>();

  /**
   * For the only scan of a map vertex.
   *
   * @param combinesFiles whether Hive makes the splits without asking each partition's format
   */
  public ReadLess(
      MapWork work,
      Operator<?> scan,
      ScanSpec spec,
      boolean combinesFiles,
      List<Note> notes,
      Configuration conf) {
    this.scan = scan;
    this.notes = notes;
    // Clones, because other scans of the table share the original.
    IdentityHashMap<TableDesc, TableDesc> clones = new IdentityHashMap<>();
    for (PartitionDesc partition : Getters.partitions(work).values()) {
      TableDesc table = clones.computeIfAbsent(partition.getTableDesc(), old -> with(spec, old));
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
  }

  @Override
  void apply() {
    changes.forEach(Runnable::run);
  }

  @Override
  List<Note> notes() {
    return notes;
  }

  @Override
  Operator<?> firstAffected() {
    return scan;
  }

  private static TableDesc with(ScanSpec spec, TableDesc original) {
    Map<String, String> properties = new HashMap<>();
    if (original.getJobProperties() != null) {
      properties.putAll(original.getJobProperties());
    }
    properties.putAll(spec.toProperties());
    TableDesc table = (TableDesc) original.clone();
    table.setJobProperties(properties);
    return table;
  }
}
