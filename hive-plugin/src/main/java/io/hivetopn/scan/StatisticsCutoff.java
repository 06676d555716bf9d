package io.hivetopn.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.RecordReaderImpl;

/**
 * Finds a cutoff before the first row is read: if row groups with k rows between them have no value
 * worse than v, then no row worse than v is in the answer, whichever task reads those groups. On
 * data in the order of its key, that leaves one row group of the file to decode.
 *
 * <p>Only for integers, whose statistics no time zone, calendar or truncation has touched.
 */
final class StatisticsCutoff {
  private final boolean descending;

  private StatisticsCutoff(boolean descending) {
    this.descending = descending;
  }

  /** A value that k rows of the file are at least as good as. */
  static OptionalLong of(Reader file, String columnName, boolean descending, int k)
      throws IOException {
    TypeDescription column = file.getSchema().findSubtype(columnName);
    // Anything less has nothing to skip.
    boolean hasSeveralGroups =
        file.getRowIndexStride() > 0 && file.getNumberOfRows() > file.getRowIndexStride();
    if (!hasSeveralGroups
        || !(file.getStatistics()[column.getId()] instanceof IntegerColumnStatistics)
        || file.getColumnEncryptionKeys().length > 0) {
      return OptionalLong.empty();
    }
    return new StatisticsCutoff(descending).find(file, column.getId(), k);
  }

  private OptionalLong find(Reader file, int column, int k) throws IOException {
    List<StripeStatistics> stripes = file.getStripeStatistics();
    int bestStripe = -1;
    long bestValue = Long.MAX_VALUE;
    for (int i = 0; i < stripes.size(); i++) {
      ColumnStatistics values = stripes.get(i).getColumnStatistics()[column];
      if (values.getNumberOfValues() >= k && values instanceof IntegerColumnStatistics) {
        IntegerColumnStatistics range = (IntegerColumnStatistics) values;
        long best = ascending(descending ? range.getMaximum() : range.getMinimum());
        if (best <= bestValue) {
          bestStripe = i;
          bestValue = best;
        }
      }
    }
    return bestStripe < 0
        ? OptionalLong.empty()
        : kthBest(rowGroups(file, file.getStripes().get(bestStripe), column), k);
  }

  private OptionalLong kthBest(List<OrcProto.ColumnStatistics> groups, int k) {
    groups.sort(Comparator.comparingLong(group -> ascending(worst(group))));
    long rows = 0;
    for (OrcProto.ColumnStatistics group : groups) {
      rows += group.getNumberOfValues();
      if (rows >= k) {
        return OptionalLong.of(worst(group));
      }
    }
    return OptionalLong.empty();
  }

  /** The statistics of the stripe's row groups that have values. */
  private static List<OrcProto.ColumnStatistics> rowGroups(
      Reader file, StripeInformation stripe, int column) throws IOException {
    boolean[] onlyRoot = new boolean[file.getSchema().getMaximumId() + 1];
    onlyRoot[0] = true;
    boolean[] withColumn = onlyRoot.clone();
    withColumn[column] = true;
    // Options made without the job's settings load no filter plugin, and so not this one again.
    Reader.Options noData = new Reader.Options().range(stripe.getOffset(), 1).include(onlyRoot);
    List<OrcProto.ColumnStatistics> groups = new ArrayList<>();
    try (RecordReader rows = file.rows(noData)) {
      OrcProto.RowIndex index =
          ((RecordReaderImpl) rows)
              .readRowIndex(0, withColumn, withColumn)
              .getRowGroupIndex()[column];
      for (int i = 0; index != null && i < index.getEntryCount(); i++) {
        OrcProto.ColumnStatistics group = index.getEntry(i).getStatistics();
        if (group.getIntStatistics().hasMinimum() && group.getIntStatistics().hasMaximum()) {
          groups.add(group);
        }
      }
    }
    return groups;
  }

  private long worst(OrcProto.ColumnStatistics group) {
    OrcProto.IntegerStatistics range = group.getIntStatistics();
    return descending ? range.getMinimum() : range.getMaximum();
  }

  private long ascending(long value) {
    return descending ? ~value : value;
  }
}
