package io.hivetopn.plan.rewrite;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import io.hivetopn.compat.Getters;
import io.hivetopn.spec.ScanSpec;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;

/** Tells the ORC reader of one scan to apply the cutoffs of a sink or a filter. */
public final class FilterInReader extends Edit {
  /** Both must be on for ORC to call a filter plugin and hand on its selection. */
  public static final List<String> ORC_SWITCHES =
      Collections.unmodifiableList(asList("orc.filter.plugin", "orc.filter.use.selected"));

  private final Operator<?> scan;
  private final Operator<?> source;

  /** Clones of the table's descriptor, because other scans of the table share the original. */
  private final IdentityHashMap<PartitionDesc, TableDesc> tables = new IdentityHashMap<>();

  public FilterInReader(MapWork work, Operator<?> scan, Operator<?> source, ScanSpec spec) {
    this.scan = scan;
    this.source = source;
    IdentityHashMap<TableDesc, TableDesc> clones = new IdentityHashMap<>();
    for (PartitionDesc partition : Getters.partitions(work).values()) {
      tables.put(
          partition,
          clones.computeIfAbsent(partition.getTableDesc(), table -> filtered(table, spec)));
    }
  }

  @Override
  void apply() {
    tables.forEach(PartitionDesc::setTableDesc);
  }

  @Override
  List<Note> notes() {
    return singletonList(new Note(source, Note.Topic.SCAN, "the ORC reader applies the cutoff"));
  }

  @Override
  Operator<?> firstAffected() {
    return scan;
  }

  private static TableDesc filtered(TableDesc original, ScanSpec spec) {
    Map<String, String> properties = new HashMap<>();
    if (original.getJobProperties() != null) {
      properties.putAll(original.getJobProperties());
    }
    properties.putAll(spec.toProperties());
    ORC_SWITCHES.forEach(name -> properties.put(name, "true"));
    TableDesc table = (TableDesc) original.clone();
    table.setJobProperties(properties);
    return table;
  }
}
