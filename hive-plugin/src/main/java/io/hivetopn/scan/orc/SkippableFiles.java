package io.hivetopn.scan.orc;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Capability;
import io.hivetopn.scan.Trust;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.orc.BinaryColumnStatistics;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.orc.impl.SchemaEvolution;

/** Tells how much of a stripe ORC can be trusted to skip in one file. */
final class SkippableFiles {
  /** ORC reads two buffers past a row group, and a run of 512 longs has to end within them. */
  private static final int MIN_BUFFER_BYTES = 8 << 10;

  private static final List<Category> FLOATS = asList(Category.FLOAT, Category.DOUBLE);

  private final Reader file;
  private final Configuration job;
  private final boolean canSeek;

  SkippableFiles(Reader file, Trust trust, Configuration job) {
    this.file = file;
    this.job = job;
    canSeek =
        trust.knowsWriter()
            && file.getFileVersion() == OrcFile.Version.V_0_12
            && file.getSchema().getCategory() == Category.STRUCT
            && !maySeekToTheEndOfAStream(file, job);
  }

  boolean canSkipRowGroups() {
    return canSeek
        && file.getRowIndexStride() > 0
        && (file.getCompressionKind() == CompressionKind.NONE
            || file.getCompressionSize() >= MIN_BUFFER_BYTES);
  }

  /** Whether it can decode these columns first, and the others for some of the rows. */
  boolean canSkipRows(List<String> keys) {
    TypeDescription table = OrcInputFormat.getDesiredRowTypeDescr(job, false, Integer.MAX_VALUE);
    return canSeek && table != null && isReadAsWritten(file, table, keys);
  }

  /** Of a batch that repeats, ORC converts one value. Then no zero can be given its sign back. */
  static boolean convertsFloats(Reader file, Reader.Options options) {
    SchemaEvolution columns = new SchemaEvolution(file.getSchema(), options.getSchema(), options);
    TypeDescription table = columns.getReaderSchema();
    for (int id = 0; id <= table.getMaximumId(); id++) {
      TypeDescription stored = columns.getFileType(id);
      Category read = stored == null ? null : table.findSubtype(id).getCategory();
      if (stored != null
          && stored.getCategory() != read
          && (FLOATS.contains(read) || FLOATS.contains(stored.getCategory()))) {
        return true;
      }
    }
    return false;
  }

  /**
   * ORC is only trusted to skip rows of columns that it need not convert. A file may lack columns
   * that were added to the table later, but none of the keys.
   */
  private static boolean isReadAsWritten(Reader file, TypeDescription table, List<String> keys) {
    TypeDescription written = file.getSchema();
    return startsWith(table.getFieldNames(), written.getFieldNames())
        && startsWith(table.getChildren(), written.getChildren())
        && written.getFieldNames().containsAll(keys);
  }

  /**
   * Where a stripe ends in NULLs or empty strings, its last row group starts at the very end of
   * that column's data. ORC can fail to seek there once it reads only a part of the stripe: "Seek …
   * is outside of the data". Only its Java writer, when it compresses, never records that position,
   * because it holds the last block back until the stripe ends.
   */
  private static boolean maySeekToTheEndOfAStream(Reader file, Configuration job) {
    if (file.getCompressionKind() != CompressionKind.NONE && OrcZones.isByJava(file)) {
      return false;
    }
    List<TypeDescription> columns = file.getSchema().getChildren();
    List<Integer> read = ColumnProjectionUtils.getReadColumnIDs(job);
    ColumnStatistics[] statistics = file.getStatistics();
    List<String> names = asList(ColumnProjectionUtils.getReadColumnNames(job));
    // Hive may find a column by its place or by its name.
    return IntStream.range(0, columns.size())
        .filter(
            place ->
                read.contains(place)
                    || names.contains(
                        file.getSchema().getFieldNames().get(place).toLowerCase(Locale.ROOT))
                    || ColumnProjectionUtils.isReadAllColumns(job))
        .mapToObj(columns::get)
        .anyMatch(
            column ->
                !column.getCategory().isPrimitive()
                    || column.getId() >= statistics.length
                    || mayHaveRowsWithoutBytes(statistics[column.getId()], file));
  }

  private static boolean mayHaveRowsWithoutBytes(ColumnStatistics column, Reader file) {
    if (column instanceof StringColumnStatistics) {
      StringColumnStatistics texts = (StringColumnStatistics) column;
      String least =
          Capability.ORC_FILTERS.isPresent() ? NewerOrc.startOfLeast(texts) : texts.getMinimum();
      if (least == null || least.isEmpty()) {
        return true;
      }
    }
    return column instanceof BinaryColumnStatistics
        || column.getNumberOfValues() < file.getNumberOfRows();
  }

  private static <T> boolean startsWith(List<T> whole, List<T> start) {
    return whole.size() >= start.size() && whole.subList(0, start.size()).equals(start);
  }
}
