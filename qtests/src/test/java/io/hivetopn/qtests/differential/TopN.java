package io.hivetopn.qtests.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** Some rows, and any number of ways to keep the first of them. */
interface TopN {
  /** All the rows. */
  Query uncut();

  /** The first rows of {@code select}, which is {@link #uncut} or another name for it. */
  Query cut(Choices choices, String select);

  /** Hive plans limits up to 128 differently from larger ones. The last is beyond every table. */
  static int k(Choices choices) {
    return choices.oneOf("k", 1, 1, 2, 2, 3, 3, 5, 10, 10, 40, 127, 128, 129, 300, 1100, 50_000);
  }

  /** Always with the place of nulls, for which the default differs between versions of Hive. */
  static String orderList(Choices choices, List<String> keys) {
    return IntStream.range(0, keys.size())
        .mapToObj(
            i ->
                keys.get(i)
                    + choices.oneOf("direction" + i, " ASC", " DESC")
                    + choices.oneOf("nulls" + i, " NULLS LAST", " NULLS FIRST"))
        .collect(joining(", "));
  }
}
