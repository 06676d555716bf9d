package io.hivetopn.spec;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the planner tells two scans that must read the same files, in their job properties. */
public final class ListingSpec {
  private static final String ID = "hivetopn.listing.id";
  private static final String COLUMN_IDS = "hivetopn.listing.column.ids";
  private static final String COLUMN_NAMES = "hivetopn.listing.column.names";

  public final String id;

  /** Those of the query's own scan, as in Hive's properties. Their size decides that of a task. */
  public final String columnIds;

  public final String columnNames;

  public ListingSpec(String id, String columnIds, String columnNames) {
    this.id = id;
    this.columnIds = columnIds;
    this.columnNames = columnNames;
  }

  /** Null for any other scan. */
  public static @Nullable ListingSpec read(Function<String, @Nullable String> properties) {
    String id = properties.apply(ID);
    return id == null
        ? null
        : new ListingSpec(
            id,
            Objects.toString(properties.apply(COLUMN_IDS), ""),
            Objects.toString(properties.apply(COLUMN_NAMES), ""));
  }

  public Map<String, String> toProperties() {
    Map<String, String> properties = new HashMap<>();
    properties.put(ID, id);
    properties.put(COLUMN_IDS, columnIds);
    properties.put(COLUMN_NAMES, columnNames);
    return properties;
  }
}
