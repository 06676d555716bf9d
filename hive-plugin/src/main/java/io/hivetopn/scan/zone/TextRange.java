package io.hivetopn.scan.zone;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivetopn.scan.zone.Range.End;
import java.util.Arrays;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * The range of a text column, whose bounds are in the order of unsigned UTF-8.
 *
 * <p>Hive may change a value before it compares it. It replaces invalid UTF-8 where it decodes,
 * cuts a {@code varchar} to its length, and strips the padding by which a file has ordered a {@code
 * char}. Then a bound is used only as far as no such change reaches: the maximum "abé" becomes the
 * limit "ac".
 */
public final class TextRange {
  private static final byte LAST_ASCII = 0x7f;

  private final boolean mayBeDecoded;
  private final boolean isPadded;
  private final int maxLength;

  /**
   * For one column.
   *
   * @param keepsTies whether a reducer looks for ties, which it may do on decoded text
   */
  TextRange(TypeInfo type, boolean keepsTies) {
    boolean hasLength = type instanceof BaseCharTypeInfo;
    mayBeDecoded = keepsTies || hasLength;
    isPadded = type instanceof CharTypeInfo;
    maxLength = hasLength ? ((BaseCharTypeInfo) type).getLength() : Integer.MAX_VALUE;
  }

  /**
   * A bound is null if the file has none.
   *
   * @param areValues whether the bounds are sure to be values of the zone, not shortened ones
   */
  public Range of(byte @Nullable [] min, byte @Nullable [] max, boolean areValues, long nulls) {
    return new Range(
        min == null ? End.OPEN : low(min, areValues),
        max == null ? End.OPEN : high(max, areValues),
        nulls);
  }

  private End low(byte[] min, boolean isValue) {
    return isUsableWhole(min)
        ? new End(min, isValue ? min : null)
        : new End(plainPrefix(min), null);
  }

  private End high(byte[] max, boolean isValue) {
    if (isUsableWhole(max)) {
      return new End(max, isValue ? max : null);
    }
    byte[] prefix = plainPrefix(max);
    if (prefix.length == 0) {
      return End.OPEN;
    }
    prefix[prefix.length - 1]++;
    return new End(prefix, null);
  }

  /** ORC itself records an invalid byte as the replacement character. */
  private boolean isUsableWhole(byte[] bound) {
    if (mayBeDecoded) {
      return !isPadded && plainPrefix(bound).length == bound.length;
    }
    return new String(bound, UTF_8).indexOf('\uFFFD') < 0;
  }

  private byte[] plainPrefix(byte[] bound) {
    int least = isPadded ? ' ' + 1 : 0;
    int end = Math.min(bound.length, maxLength);
    int length = 0;
    while (length < end && bound[length] >= least && bound[length] < LAST_ASCII) {
      length++;
    }
    return Arrays.copyOf(bound, length);
  }
}
