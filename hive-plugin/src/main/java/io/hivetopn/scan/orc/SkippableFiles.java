package io.hivetopn.scan.orc;

import java.util.List;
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

/** Tells the files in which ORC can be trusted to skip rows of some columns and not of others. */
final class SkippableFiles {
  private SkippableFiles() {}

  static boolean include(Reader file, Configuration job, List<String> keys) {
    TypeDescription table = OrcInputFormat.getDesiredRowTypeDescr(job, false, Integer.MAX_VALUE);
    return table != null
        && isReadAsWritten(file, table, keys)
        && !maySeekToTheEndOfAStream(file, job);
  }

  /**
   * ORC is only trusted to skip rows in its current format, of columns that it need not convert. A
   * file may lack columns that were added to the table later, but none of the keys.
   */
  private static boolean isReadAsWritten(Reader file, TypeDescription table, List<String> keys) {
    TypeDescription written = file.getSchema();
    return file.getFileVersion() == OrcFile.Version.V_0_12
        && written.getCategory() == TypeDescription.Category.STRUCT
        && startsWith(table.getFieldNames(), written.getFieldNames())
        && startsWith(table.getChildren(), written.getChildren())
        && written.getFieldNames().containsAll(keys);
  }

  /**
   * Where a stripe ends in NULLs or empty strings, its last row group starts at the very end of
   * that column's data. ORC fails to seek there once it reads the keys apart from the other
   * columns: "Seek … is outside of the data". Only its Java writer, when it compresses, never
   * records that position, because it holds the last block back until the stripe ends.
   */
  private static boolean maySeekToTheEndOfAStream(Reader file, Configuration job) {
    if (file.getCompressionKind() != CompressionKind.NONE
        && file.getWriterVersion().getWriterImplementation()
            == OrcFile.WriterImplementation.ORC_JAVA) {
      return false;
    }
    List<TypeDescription> columns = file.getSchema().getChildren();
    List<Integer> read = ColumnProjectionUtils.getReadColumnIDs(job);
    ColumnStatistics[] statistics = file.getStatistics();
    return IntStream.range(0, columns.size())
        .filter(column -> read.contains(column) || ColumnProjectionUtils.isReadAllColumns(job))
        .map(column -> columns.get(column).getId())
        .anyMatch(id -> id >= statistics.length || mayHaveRowsWithoutBytes(statistics[id], file));
  }

  private static boolean mayHaveRowsWithoutBytes(ColumnStatistics column, Reader file) {
    if (column instanceof StringColumnStatistics) {
      String least = ((StringColumnStatistics) column).getLowerBound();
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
