package io.hivetopn.scan.orc;

import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.cutoff.CutoffPredicate;
import io.hivetopn.key.KeySerializer;
import io.hivetopn.key.KeySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.impl.RecordReaderImpl;
import org.jspecify.annotations.Nullable;

/**
 * Finds a cutoff before the first row is read: if row groups with k rows between them have no value
 * worse than v, then no row worse than v is in the answer, whichever task reads them. On data in
 * the order of its key, that leaves one row group of the file to decode.
 *
 * <p>Only for integers, whose statistics no time zone, calendar or truncation has touched.
 */
final class StatisticsCutoff {
  private final Reader file;
  private final KeySpec key;
  private final int column;
  private final int k;

  /** The key must be one of the file's own columns. */
  StatisticsCutoff(Reader file, KeySpec key, int k) {
    this.file = file;
    this.key = key;
    this.k = k;
    column = file.getSchema().getChildren().get(key.index).getId();
  }

  /** Reads no index unless the file can beat the cutoff that the predicate already has. */
  Optional<Cutoff> find(CutoffPredicate predicate) throws IOException {
    // Anything less has nothing to skip.
    boolean hasSeveralRowGroups =
        file.getRowIndexStride() > 0 && file.getNumberOfRows() > file.getRowIndexStride();
    ColumnStatistics values = file.getStatistics()[column];
    if (!hasSeveralRowGroups
        || !(values instanceof IntegerColumnStatistics)
        || file.getColumnEncryptionKeys().length > 0) {
      return Optional.empty();
    }
    IntegerColumnStatistics range = (IntegerColumnStatistics) values;
    // Only values prove a cutoff, so NULLs are no reason to look.
    if (!predicate.mayMatch(vectorOf(range.getMinimum()), vectorOf(range.getMaximum()), false)) {
      return Optional.empty();
    }
    StripeInformation stripe = bestStripe();
    return stripe == null ? Optional.empty() : kthBest(rowGroups(stripe));
  }

  private @Nullable StripeInformation bestStripe() throws IOException {
    List<StripeStatistics> stripes = file.getStripeStatistics();
    StripeInformation bestStripe = null;
    long bestValue = Long.MAX_VALUE;
    for (int i = 0; i < stripes.size(); i++) {
      ColumnStatistics values = stripes.get(i).getColumnStatistics()[column];
      if (values.getNumberOfValues() >= k && values instanceof IntegerColumnStatistics) {
        IntegerColumnStatistics range = (IntegerColumnStatistics) values;
        long best = ascending(key.direction.descending ? range.getMaximum() : range.getMinimum());
        if (best <= bestValue) {
          bestStripe = file.getStripes().get(i);
          bestValue = best;
        }
      }
    }
    return bestStripe;
  }

  private Optional<Cutoff> kthBest(List<OrcProto.ColumnStatistics> rowGroups) {
    rowGroups.sort(Comparator.comparingLong(rowGroup -> ascending(worst(rowGroup))));
    long rows = 0;
    for (OrcProto.ColumnStatistics rowGroup : rowGroups) {
      rows += rowGroup.getNumberOfValues();
      if (rows >= k) {
        KeySerializer serializer = new KeySerializer(key.type, key.direction);
        // The rows behind this cutoff are still to be read, so ties survive.
        return Optional.of(new Cutoff(serializer.serialize(vectorOf(worst(rowGroup)), 0), true));
      }
    }
    return Optional.empty();
  }

  /** The statistics of the stripe's row groups that have values. */
  private List<OrcProto.ColumnStatistics> rowGroups(StripeInformation stripe) throws IOException {
    boolean[] onlyRoot = new boolean[file.getSchema().getMaximumId() + 1];
    onlyRoot[0] = true;
    boolean[] withColumn = onlyRoot.clone();
    withColumn[column] = true;
    // Options made without the job's settings load no filter plugin, and so not this one again.
    Reader.Options noData = new Reader.Options().range(stripe.getOffset(), 1).include(onlyRoot);
    List<OrcProto.ColumnStatistics> rowGroups = new ArrayList<>();
    try (RecordReader rows = file.rows(noData)) {
      OrcProto.RowIndex index =
          ((RecordReaderImpl) rows)
              .readRowIndex(0, withColumn, withColumn)
              .getRowGroupIndex()[column];
      for (int i = 0; index != null && i < index.getEntryCount(); i++) {
        OrcProto.ColumnStatistics rowGroup = index.getEntry(i).getStatistics();
        if (rowGroup.getIntStatistics().hasMinimum() && rowGroup.getIntStatistics().hasMaximum()) {
          rowGroups.add(rowGroup);
        }
      }
    }
    return rowGroups;
  }

  private long worst(OrcProto.ColumnStatistics rowGroup) {
    OrcProto.IntegerStatistics range = rowGroup.getIntStatistics();
    return key.direction.descending ? range.getMinimum() : range.getMaximum();
  }

  private long ascending(long value) {
    return key.direction.descending ? ~value : value;
  }

  private static ColumnVector vectorOf(long value) {
    LongColumnVector vector = new LongColumnVector(1);
    vector.vector[0] = value;
    return vector;
  }
}
