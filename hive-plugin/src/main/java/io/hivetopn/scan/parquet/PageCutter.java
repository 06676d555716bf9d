package io.hivetopn.scan.parquet;

import java.util.BitSet;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.plain.FixedLenByteArrayPlainValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Copies some values of a page of any encoding into a new, plain page. */
final class PageCutter {
  private static final int FIRST_BUFFER_BYTES = 1 << 10;
  private static final int PAGE_BYTES = 1 << 20;
  private static final int INT96_BYTES = 12;
  private static final HeapByteBufferAllocator HEAP = new HeapByteBufferAllocator();

  private PageCutter() {}

  /** For a column that is not repeated. */
  static DataPage keep(
      BitSet wanted, DataPage page, @Nullable DictionaryPage dictionary, ColumnDescriptor column) {
    int present = column.getMaxDefinitionLevel();
    ColumnReader reader =
        new ColumnReaderImpl(column, onePage(page, dictionary), new PrimitiveConverter() {}, null);
    ValuesWriter levels =
        new RunLengthBitPackingHybridValuesWriter(
            BytesUtils.getWidthFromMaxInt(present), FIRST_BUFFER_BYTES, PAGE_BYTES, HEAP);
    ValuesWriter values = plainWriter(column.getPrimitiveType());
    for (int row = 0; row < wanted.length(); row++) {
      int level = reader.getCurrentDefinitionLevel();
      if (wanted.get(row)) {
        levels.writeInteger(level);
      }
      if (level == present && wanted.get(row)) {
        copyValue(reader, values, column.getPrimitiveType());
      } else if (level == present) {
        reader.skip();
      }
      reader.consume();
    }
    // Levels that can only be 0 take no bytes.
    BytesInput bytes =
        present == 0 ? values.getBytes() : BytesInput.concat(levels.getBytes(), values.getBytes());
    return new DataPageV1(
        bytes,
        wanted.cardinality(),
        (int) bytes.size(),
        null,
        Encoding.RLE,
        Encoding.RLE,
        Encoding.PLAIN);
  }

  /** Not through {@code ParquetProperties}, whose factories all writers of the JVM share. */
  private static ValuesWriter plainWriter(PrimitiveType type) {
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN:
        return new BooleanPlainValuesWriter();
      case INT96:
        return new FixedLenByteArrayPlainValuesWriter(
            INT96_BYTES, FIRST_BUFFER_BYTES, PAGE_BYTES, HEAP);
      case FIXED_LEN_BYTE_ARRAY:
        return new FixedLenByteArrayPlainValuesWriter(
            type.getTypeLength(), FIRST_BUFFER_BYTES, PAGE_BYTES, HEAP);
      default:
        return new PlainValuesWriter(FIRST_BUFFER_BYTES, PAGE_BYTES, HEAP);
    }
  }

  private static void copyValue(ColumnReader from, ValuesWriter to, PrimitiveType type) {
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN:
        to.writeBoolean(from.getBoolean());
        break;
      case INT32:
        to.writeInteger(from.getInteger());
        break;
      case INT64:
        to.writeLong(from.getLong());
        break;
      case FLOAT:
        to.writeFloat(from.getFloat());
        break;
      case DOUBLE:
        to.writeDouble(from.getDouble());
        break;
      default:
        to.writeBytes(from.getBinary());
    }
  }

  private static PageReader onePage(DataPage page, @Nullable DictionaryPage dictionary) {
    return new PageReader() {
      @Override
      public @Nullable DictionaryPage readDictionaryPage() {
        return dictionary;
      }

      @Override
      public long getTotalValueCount() {
        return page.getValueCount();
      }

      @Override
      public DataPage readPage() {
        return page;
      }
    };
  }
}
