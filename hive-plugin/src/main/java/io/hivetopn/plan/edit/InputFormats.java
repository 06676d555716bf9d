package io.hivetopn.plan.edit;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Getters;
import io.hivetopn.compat.TezLoader;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.shell.TopNCombineFormat;
import io.hivetopn.shell.TopNOrcFormat;
import io.hivetopn.shell.TopNParquetFormat;
import io.hivetopn.shell.TopNSplit;
import io.hivetopn.shell.TopNTextFormat;
import io.hivetopn.task.Specs;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;

/** Gives the only scan of a map vertex our input formats. */
public final class InputFormats {
  /** Among that scan's job properties, what its formats are told. */
  public static final String SPEC = "hivetopn.scan.spec";

  private InputFormats() {}

  /**
   * The action that does so, and cannot fail.
   *
   * @param logic what the shell of each format is to load
   */
  public static Runnable replacing(
      MapWork work, Serializable spec, Function<FileFormat, Class<?>> logic, Configuration conf) {
    Map<String, String> properties = new HashMap<>();
    properties.put(SPEC, Specs.write(spec));
    properties.put(TopNOrcFormat.LOGIC, logic.apply(FileFormat.ORC).getName());
    properties.put(TopNParquetFormat.LOGIC, logic.apply(FileFormat.PARQUET).getName());
    List<Runnable> changes = telling(work, properties);
    for (PartitionDesc partition : Getters.partitions(work).values()) {
      FileFormat format = FileFormat.of(partition);
      if (format != null) {
        changes.add(
            () ->
                partition.setInputFileFormatClass(
                    format == FileFormat.ORC ? TopNOrcFormat.class : TopNParquetFormat.class));
      }
    }
    changes.add(
        TezLoader.toShow(
            asList(TopNOrcFormat.class, TopNParquetFormat.class, TopNSplit.class), conf));
    return () -> changes.forEach(Runnable::run);
  }

  /** The same for a table of text. */
  public static Runnable replacingText(
      MapWork work, Serializable spec, Class<?> logic, Configuration conf) {
    Map<String, String> properties = new HashMap<>();
    properties.put(SPEC, Specs.write(spec));
    properties.put(TopNTextFormat.LOGIC, logic.getName());
    List<Runnable> changes = telling(work, properties);
    for (PartitionDesc partition : Getters.partitions(work).values()) {
      changes.add(() -> partition.setInputFileFormatClass(TopNTextFormat.class));
    }
    changes.add(TezLoader.toShow(Collections.singletonList(TopNTextFormat.class), conf));
    return () -> changes.forEach(Runnable::run);
  }

  /** The same for MapReduce, where Hive makes the splits without asking each partition's format. */
  public static Runnable replacingCombiner(MapWork work, Serializable spec) {
    List<Runnable> changes = telling(work, Collections.singletonMap(SPEC, Specs.write(spec)));
    changes.add(() -> work.setInputformat(TopNCombineFormat.class.getName()));
    return () -> changes.forEach(Runnable::run);
  }

  private static List<Runnable> telling(MapWork work, Map<String, String> properties) {
    List<Runnable> changes = new ArrayList<>();
    // Clones, because other scans of the table share the original.
    IdentityHashMap<TableDesc, TableDesc> clones = new IdentityHashMap<>();
    for (PartitionDesc partition : Getters.partitions(work).values()) {
      TableDesc table =
          clones.computeIfAbsent(partition.getTableDesc(), old -> with(properties, old));
      changes.add(() -> partition.setTableDesc(table));
    }
    return changes;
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
