package io.hivetopn.compat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Whether the jar can run on a Hive. The version must be of a line whose operators are known to
 * behave as the sinks assume. That is not enough, since vendors change much within a line: all that
 * the jar names must be there too.
 */
public final class HiveFit {
  private static final Pattern KNOWN_LINES = Pattern.compile("(3\\.1|4\\.[012])\\..*");

  /** The tests link the jar against these, which spares each connection a tenth of a second. */
  private static final List<String> TESTED = Arrays.asList("3.1.3", "4.0.1", "4.1.0", "4.2.0");

  private static final String TOP_N_KEY = "org/apache/hadoop/hive/ql/plan/TopNKeyDesc";

  private static final List<String> ONLY_FOR_HIVE_4 =
      Arrays.asList(
          "io/hivetopn/plan/vector/Revectorizer",
          "io/hivetopn/udf/BatchEvaluator",
          "io/hivetopn/scan/orc/OrcParts",
          "io/hivetopn/scan/orc/RowIndexes",
          "io/hivetopn/scan/parquet/ParquetParts",
          "io/hivetopn/scan/parquet/Pages",
          "io/hivetopn/scan/parquet/Timestamps");

  private HiveFit() {}

  /** Why the jar does not fit the Hive that it runs in, or null if it does. */
  public static @Nullable String obstacle(String version) {
    if (!KNOWN_LINES.matcher(version).matches()) {
      return "it knows 3.1, 4.0, 4.1 and 4.2";
    }
    if (TESTED.contains(version)) {
      return null;
    }
    SortedSet<String> missing = missing();
    return missing.isEmpty() ? null : "this build lacks " + String.join(", ", missing);
  }

  private static SortedSet<String> missing() {
    // Hive and the shells load these by name.
    List<String> roots =
        new ArrayList<>(
            Arrays.asList(
                "io/hivetopn/TopNHook",
                "io/hivetopn/exec/RowPruner",
                "io/hivetopn/exec/BatchPruner",
                "io/hivetopn/exec/RowFilter",
                "io/hivetopn/exec/BatchFilter",
                "io/hivetopn/exec/FirstRows",
                "io/hivetopn/udf/BatchEvaluator",
                "io/hivetopn/exec/FirstPass",
                "io/hivetopn/exec/SketchMerger",
                "io/hivetopn/exec/CandidateFilter",
                "io/hivetopn/scan/orc/OrcScan",
                "io/hivetopn/scan/parquet/ParquetScan",
                "io/hivetopn/scan/combine/CombinedScan",
                OrcReaders.CONSTRUCTOR));
    List<String> unused = Features.isHive3() ? ONLY_FOR_HIVE_4 : Collections.emptyList();
    roots.removeAll(unused);
    SortedSet<String> missing = new Linkage(HiveFit.class.getClassLoader()).missing(roots, unused);
    // Only code that has met the operator uses its descriptor.
    if (missing.remove(TOP_N_KEY)) {
      missing.removeIf(reference -> reference.startsWith(TOP_N_KEY + "."));
    }
    return missing;
  }
}
