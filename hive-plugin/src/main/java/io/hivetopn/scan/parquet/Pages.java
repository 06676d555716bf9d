package io.hivetopn.scan.parquet;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import io.hivetopn.scan.zone.Range;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.internal.filter2.columnindex.RowRanges;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A row group, divided by the pages of a key; in one piece if it has no usable index. Needs the
 * Parquet of Hive 4.
 */
final class Pages {
  private static final Logger LOG = LoggerFactory.getLogger(Pages.class);

  /** About what an offset index takes for a page. */
  private static final int INDEX_BYTES_PER_PAGE = 12;

  private final long rows;
  private @Nullable OffsetIndex offsets;

  /** In file order. */
  List<Zone> zones;

  Pages(ParquetFileReader file, BlockMetaData rowGroup, ParquetZones source) {
    rows = rowGroup.getRowCount();
    zones = singletonList(source.of(rowGroup));
    try {
      ZoneKey key = source.pagedKey(rowGroup);
      if (key != null) {
        divide(file, rowGroup, key, source);
      }
    } catch (IOException | RuntimeException e) {
      LOG.info("hive-topn cannot use a page index of {}: {}", file.getFile(), e.toString());
    }
  }

  /** From the footer alone. 1 if the column has no index. */
  static long estimate(ColumnChunkMetaData column) {
    return column.getColumnIndexReference() == null || column.getOffsetIndexReference() == null
        ? 1
        : Math.max(1, column.getOffsetIndexReference().getLength() / INDEX_BYTES_PER_PAGE);
  }

  /** The rows of some of the pages, if there are several. */
  RowRanges rowsOf(BitSet pages) {
    return RowRanges.create(rows, pages.stream().iterator(), requireNonNull(offsets));
  }

  private void divide(
      ParquetFileReader file, BlockMetaData rowGroup, ZoneKey key, ParquetZones source)
      throws IOException {
    ColumnChunkMetaData column = requireNonNull(source.chunkOf(key, rowGroup));
    ColumnIndex index = file.readColumnIndex(column);
    if (index == null) {
      return;
    }
    OffsetIndex found = file.readOffsetIndex(column);
    List<Boolean> onlyNulls = index.getNullPages();
    List<Long> nullCounts = index.getNullCounts();
    List<ByteBuffer> mins = index.getMinValues();
    List<ByteBuffer> maxes = index.getMaxValues();
    if (onlyNulls.size() != found.getPageCount() || found.getFirstRowIndex(0) != 0) {
      throw new IOException("it does not list each page");
    }
    List<Zone> pages = new ArrayList<>();
    for (int i = 0; i < found.getPageCount(); i++) {
      int page = i;
      long count = found.getLastRowIndex(page, rows) - found.getFirstRowIndex(page) + 1;
      if (count <= 0) {
        throw new IOException("a page has no rows");
      }
      long nulls = nullCounts == null ? Range.UNKNOWN_NULLS : nullCounts.get(page);
      // A writer without statistics may call every page one of NULLs, but does not count them.
      Range ofNulls = nulls == count ? Range.onlyNulls(count) : Range.UNKNOWN;
      pages.add(
          source.ofPage(
              rowGroup,
              count,
              key,
              same ->
                  onlyNulls.get(page)
                      ? ofNulls
                      : source.bounds.range(
                          key,
                          column.getPrimitiveType(),
                          mins.get(page),
                          maxes.get(page),
                          nulls,
                          count)));
    }
    offsets = found;
    zones = pages;
  }
}
