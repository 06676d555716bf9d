package io.hivetopn.scan.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.internal.filter2.columnindex.RowRanges;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a row group, as pages that hold exactly those rows in every column.
 *
 * <p>Each column ends its pages at rows of its own, and Hive's decoders cannot skip a value. So a
 * page that holds other rows too is written anew without them.
 *
 * <pre>
 * key      |.....|#####|.....|
 * payload  |...|..##|###.|...|   becomes   |##|###|
 * </pre>
 */
final class AlignedPages implements PageReadStore {
  private final PageReadStore overlapping;
  private final BitSet rows = new BitSet();

  AlignedPages(PageReadStore overlapping, RowRanges ranges) {
    this.overlapping = overlapping;
    ranges.getRanges().forEach(range -> rows.set((int) range.from, (int) range.to + 1));
  }

  @Override
  public long getRowCount() {
    return rows.cardinality();
  }

  @Override
  public PageReader getPageReader(ColumnDescriptor column) {
    return new Column(column, overlapping.getPageReader(column));
  }

  /** Of a column that has one value in each row. */
  private final class Column implements PageReader {
    private final ColumnDescriptor column;
    private final PageReader pages;
    private final @Nullable DictionaryPage dictionary;

    Column(ColumnDescriptor column, PageReader pages) {
      this.column = column;
      this.pages = pages;
      DictionaryPage readOnce = pages.readDictionaryPage();
      try {
        dictionary = readOnce == null ? null : readOnce.copy();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
      return dictionary;
    }

    @Override
    public long getTotalValueCount() {
      return getRowCount();
    }

    @Override
    public @Nullable DataPage readPage() {
      DataPage page = pages.readPage();
      if (page == null) {
        return null;
      }
      int first = page.getFirstRowIndex().get().intValue();
      BitSet wanted = rows.get(first, first + page.getValueCount());
      return wanted.cardinality() == page.getValueCount()
          ? page
          : PageCutter.keep(wanted, page, dictionary, column);
    }
  }
}
