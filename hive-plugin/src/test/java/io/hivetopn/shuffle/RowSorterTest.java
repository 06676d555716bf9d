package io.hivetopn.shuffle;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.hadoop.io.WritableComparator;
import org.junit.jupiter.api.Test;

class RowSorterTest {
  private static final int KEY_BYTES = 17;
  private static final int ROW_BYTES = 2 + KEY_BYTES;

  /**
   * Each byte of the keys takes one, two or any number of values, so long ranges tie in a digit.
   */
  @Test
  void ordersByUnsignedBytesAndThenByArrival() {
    for (int seed = 0; seed < 100; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int rows = 1 + random.nextInt(3000);
      int[] masks =
          random
              .ints(KEY_BYTES, 0, 10)
              .map(kind -> kind < 6 ? 0 : kind < 9 ? 0x80 : 0xff)
              .toArray();
      byte[] buffer = new byte[rows * ROW_BYTES];
      List<Integer> places =
          IntStream.range(0, rows).mapToObj(row -> row * ROW_BYTES).collect(toList());
      for (int place : places) {
        buffer[place] = KEY_BYTES;
        for (int i = 0; i < KEY_BYTES; i++) {
          buffer[place + 2 + i] = (byte) (random.nextInt() & masks[i]);
        }
      }
      long[] entries = places.stream().mapToLong(place -> place).toArray();

      new RowSorter(buffer, entries, new long[rows]).sort(0, rows, 0);

      Comparator<Integer> byKey =
          (one, other) ->
              WritableComparator.compareBytes(buffer, one, ROW_BYTES, buffer, other, ROW_BYTES);
      assertThat(Arrays.stream(entries).mapToInt(RowSorter::placeOf).toArray())
          .as("seed %d", seed)
          .isEqualTo(places.stream().sorted(byKey).mapToInt(place -> place).toArray());
    }
  }
}
