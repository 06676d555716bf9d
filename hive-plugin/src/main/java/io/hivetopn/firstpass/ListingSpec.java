package io.hivetopn.firstpass;

import java.io.Serializable;

/** What the planner tells two scans that must read the same files, in their job properties. */
final class ListingSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  final String id;

  /** Those of the query's own scan, as in Hive's properties. Their size decides that of a task. */
  final String columnIds;

  final String columnNames;

  ListingSpec(String id, String columnIds, String columnNames) {
    this.id = id;
    this.columnIds = columnIds;
    this.columnNames = columnNames;
  }
}
