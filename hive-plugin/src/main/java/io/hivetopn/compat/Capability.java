package io.hivetopn.compat;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.stream.Stream;

/**
 * What only some builds of Hive can do. Each is known by a method that came with it, never by the
 * version's name: a vendor's "3.1.3000" has much of Hive 4. A build that has the method, but not
 * all else that we use with it, goes without the capability.
 */
public enum Capability {
  /** ORC lets us choose its row groups (1.5). */
  ORC_READER(
      "org.apache.orc.impl.RecordReaderImpl",
      "readRowIndex",
      "scan/orc/OrcParts",
      "scan/orc/RowIndexes",
      "scan/orc/SkippableFiles"),

  /** ORC filters rows, and names a file's writer (1.8). */
  ORC_FILTERS(
      "org.apache.orc.Reader$Options",
      "minSeekSizeTolerance",
      "scan/orc/NewerOrc",
      "scan/orc/CutoffFilter"),

  /** Parquet has an index of pages, and units for its timestamps. */
  PARQUET_READER(
      "org.apache.parquet.hadoop.ParquetFileReader",
      "readFilteredRowGroup",
      "scan/parquet/ParquetParts",
      "scan/parquet/Pages",
      "scan/parquet/Timestamps"),

  /** The vectorizer takes an aggregate that it does not know. */
  VECTOR_AGGREGATES(
      "org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc$VectorAggregationDescBuilder",
      "vectorAggregationClass",
      "maxby/Revectorizer",
      "maxby/BatchEvaluator");

  private final boolean isPresent;

  /** The classes of ours that run only with it. */
  @SuppressWarnings("ImmutableEnumChecker") // Never changed.
  final List<String> users;

  Capability(String type, String method, String... users) {
    this.users = Stream.of(users).map(Linkage.OURS::concat).collect(toList());

    isPresent = has(type, method) && (HiveFit.isTested() || HiveFit.links(this.users));
  }

  public boolean isPresent() {
    return isPresent;
  }

  private static boolean has(String type, String method) {
    try {
      return Member.has(Class.forName(type, false, Capability.class.getClassLoader()), method);
    } catch (ClassNotFoundException | LinkageError absent) {
      return false;
    }
  }
}
