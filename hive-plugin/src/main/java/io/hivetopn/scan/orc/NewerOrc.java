package io.hivetopn.scan.orc;

import org.apache.orc.Reader;
import org.apache.orc.StringColumnStatistics;
import org.jspecify.annotations.Nullable;

/** The calls that the ORC of Hive 3.1 lacks. */
final class NewerOrc {
  /** ORC's advice for S3: to read through a shorter gap rather than make another request. */
  private static final int SLOW_SEEK_BYTES = 4 << 20;

  private NewerOrc() {}

  /** Then the statistics are those of the masked values. */
  static boolean isEncrypted(Reader file) {
    return file.getColumnEncryptionKeys().length > 0;
  }

  /** Such as "ORC C++ 2.2.2". */
  static String softwareOf(Reader file) {
    return file.getSoftwareVersion();
  }

  /** Unlike the minimum, this is kept for a text of over 1,024 bytes too. */
  static @Nullable String startOfLeast(StringColumnStatistics texts) {
    return texts.getLowerBound();
  }

  static void filterRows(Reader.Options options, CutoffFilter filter) {
    options.setRowFilter(filter.getColumnNames(), filter).useSelected(true);
  }

  /** Unless the user has chosen how far. */
  static void readThroughGaps(Reader.Options options) {
    if (options.minSeekSize() == 0) {
      // Without the tolerance, ORC would copy what it needs out of each read.
      options.minSeekSize(SLOW_SEEK_BYTES).minSeekSizeTolerance(Double.MAX_VALUE);
    }
  }
}
