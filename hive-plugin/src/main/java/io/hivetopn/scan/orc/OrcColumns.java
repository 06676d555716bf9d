package io.hivetopn.scan.orc;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;

import io.hivetopn.compat.Capability;
import io.hivetopn.scan.zone.ZoneKey;
import io.hivetopn.scan.zone.ZoneKeys;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's column in a file. Settings decide whether Hive goes by its name or by its place,
 * so only an answer on which both agree counts.
 */
final class OrcColumns {
  /** A transactional table's files wrap each row in an event. */
  private static final List<String> EVENT =
      asList("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  private static final String BY_PLACE = "orc.force.positional.evolution";

  private final List<String> names;
  private final List<TypeDescription> types;

  /** Old versions of Hive wrote {@code _col0}, {@code _col1} and so on. */
  private final boolean areNamed;

  /** By name, {@code Id} may be another column than {@code id}, which the file then lacks. */
  private final boolean mayDifferInCase;

  OrcColumns(TypeDescription schema, ZoneKeys keys, Configuration job) {
    // Hive 4 goes by place unless it is told otherwise. LLAP has a reader of its own.
    mayDifferInCase =
        Capability.ORC_FILTERS.isPresent()
            && keys.isSurelyOn(BY_PLACE)
            && job.getInt(BY_PLACE + ".level", 1) > 0
            && !"llap".equalsIgnoreCase(job.get("hive.execution.mode"));
    boolean holdsEvents = isStruct(schema) && schema.getFieldNames().equals(EVENT);
    TypeDescription row = holdsEvents ? schema.getChildren().get(EVENT.size() - 1) : schema;
    boolean isUnderstood = isStruct(row) && (!holdsEvents || AcidUtils.isFullAcidScan(job));
    names = isUnderstood ? row.getFieldNames() : emptyList();
    types = isUnderstood ? row.getChildren() : emptyList();
    areNamed = !names.stream().allMatch(name -> name.matches("_col\\d+"));
  }

  /** Null unless Hive reads the key from a column without converting it. */
  @Nullable TypeDescription find(ZoneKey key) {
    int index = key.column.index;
    return index < names.size()
            && (!areNamed
                || (mayDifferInCase
                    ? key.name.equalsIgnoreCase(names.get(index))
                    : key.name.equals(names.get(index))))
            && types.get(index).toString().equals(key.column.type.getTypeName())
        ? types.get(index)
        : null;
  }

  /** Whether the key was added to the table later, and so is NULL in this file. */
  boolean lacks(ZoneKey key) {
    return !names.isEmpty()
        && key.column.index >= names.size()
        && names.stream().noneMatch(key.name::equalsIgnoreCase);
  }

  private static boolean isStruct(TypeDescription type) {
    return type.getCategory() == TypeDescription.Category.STRUCT;
  }
}
