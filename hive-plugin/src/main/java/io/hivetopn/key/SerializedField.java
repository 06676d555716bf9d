package io.hivetopn.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivetopn.compat.Getters;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/**
 * Walks over one value in the format of Hive's {@code BinarySortableSerDe}, without decoding it.
 */
public final class SerializedField {
  /** What follows the null marker. */
  private enum Shape {
    FIXED,
    FLOATING,
    /** Ends in a zero byte; a zero or one in the text is escaped. */
    TEXT,
    BINARY,
    /** A sign, four bytes of exponent, and digits as text, inverted in a negative number. */
    DECIMAL,
    STRUCT,
    /** A one before each element or entry, and a zero after the last. */
    COLLECTION,
    /** A tag, and the value of that alternative. */
    UNION
  }

  private static final int DECIMAL_HEAD = 5;

  private final Direction direction;
  private final Shape shape;
  private final int width;
  private final SerializedField[] children;

  SerializedField(TypeInfo type, Direction direction) {
    this.direction = direction;
    shape = shapeOf(type);
    width = type instanceof PrimitiveTypeInfo ? widthOf((PrimitiveTypeInfo) type) : 0;
    children =
        childrenOf(type).stream()
            .map(child -> new SerializedField(child, direction))
            .toArray(SerializedField[]::new);
  }

  public static SerializedField[] of(List<KeySpec> keys) {
    return keys.stream()
        .map(key -> new SerializedField(key.type, key.direction))
        .toArray(SerializedField[]::new);
  }

  public static int skipAll(SerializedField[] fields, byte[] key, int from) {
    int at = from;
    for (SerializedField field : fields) {
      at = field.skip(key, at);
    }
    return at;
  }

  static boolean anyCanBeAmbiguous(SerializedField[] fields) {
    return Arrays.stream(fields)
        .anyMatch(
            field ->
                field.shape == Shape.FLOATING
                    || field.shape == Shape.TEXT
                    || anyCanBeAmbiguous(field.children));
  }

  /** See {@link KeyLayout} for what is ambiguous. */
  static boolean anyIsAmbiguous(SerializedField[] fields, byte[] key, int from) {
    int at = from;
    for (SerializedField field : fields) {
      if (field.isAmbiguous(key, at)) {
        return true;
      }
      at = field.skip(key, at);
    }
    return false;
  }

  /** Returns the end of the value whose marker is at {@code start}. */
  public int skip(byte[] key, int start) {
    int at = start + 1;
    if (direction.isNull(key, start)) {
      return at;
    }
    switch (shape) {
      case TEXT:
      case BINARY:
        return after(key, at, direction.mask);
      case DECIMAL:
        boolean negative = direction.read(key, at) == 0;
        return after(key, at + DECIMAL_HEAD, negative ? ~direction.mask : direction.mask);
      case STRUCT:
        return skipAll(children, key, at);
      case COLLECTION:
        while (direction.read(key, at) != 0) {
          at = skipAll(children, key, at + 1);
        }
        return at + 1;
      case UNION:
        return children[direction.read(key, at)].skip(key, at + 1);
      default:
        return at + width;
    }
  }

  private boolean isAmbiguous(byte[] key, int start) {
    int at = start + 1;
    if (direction.isNull(key, start)) {
      return false;
    }
    switch (shape) {
      case FLOATING:
        return isZeroOrNaN(direction.readSigned(key, at, width));
      case TEXT:
        return isUnsoundText(key, at);
      case STRUCT:
        return anyIsAmbiguous(children, key, at);
      case COLLECTION:
        for (; direction.read(key, at) != 0; at = skipAll(children, key, at + 1)) {
          if (anyIsAmbiguous(children, key, at + 1)) {
            return true;
          }
        }
        return false;
      case UNION:
        return children[direction.read(key, at)].isAmbiguous(key, at + 1);
      default:
        return false;
    }
  }

  /**
   * The serialized bits, read as signed, are those of a positive number, and -1 for −0.0. NaN is
   * here because a vectorized reducer finds it unequal to itself.
   */
  private boolean isZeroOrNaN(long bits) {
    long nan =
        width == Float.BYTES
            ? Float.floatToIntBits(Float.NaN)
            : Double.doubleToLongBits(Double.NaN);
    return bits == 0 || bits == -1 || bits == nan;
  }

  /** Whether the text has, or would have once decoded, the replacement character. */
  private boolean isUnsoundText(byte[] key, int from) {
    int end = from;
    int allBits = 0;
    for (int b = direction.read(key, end); b != 0; b = direction.read(key, ++end)) {
      allBits |= b;
    }
    if (allBits < 0x80) {
      return false;
    }
    byte[] text = new byte[end - from];
    for (int i = 0; i < text.length; i++) {
      text[i] = (byte) direction.read(key, from + i);
    }
    return hasReplacement(text, 0, text.length);
  }

  static boolean hasReplacement(byte[] text, int from, int length) {
    return new String(text, from, length, UTF_8).indexOf('\ufffd') >= 0;
  }

  private static int after(byte[] key, int from, int terminator) {
    int at = from;
    while (key[at] != terminator) {
      at++;
    }
    return at + 1;
  }

  private static Shape shapeOf(TypeInfo type) {
    if (type instanceof StructTypeInfo) {
      return Shape.STRUCT;
    }
    if (!(type instanceof PrimitiveTypeInfo)) {
      return type instanceof UnionTypeInfo ? Shape.UNION : Shape.COLLECTION;
    }
    switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
      case FLOAT:
      case DOUBLE:
        return Shape.FLOATING;
      case STRING:
      case CHAR:
      case VARCHAR:
        return Shape.TEXT;
      case BINARY:
        return Shape.BINARY;
      case DECIMAL:
        return Shape.DECIMAL;
      default:
        return Shape.FIXED;
    }
  }

  /** The bytes of a value of this type, or 0 if their number varies. */
  static int widthOf(PrimitiveTypeInfo type) {
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN:
      case BYTE:
        return 1;
      case SHORT:
        return 2;
      case INT:
      case FLOAT:
      case DATE:
      case INTERVAL_YEAR_MONTH:
        return 4;
      case LONG:
      case DOUBLE:
        return 8;
      case TIMESTAMP:
      case TIMESTAMPLOCALTZ:
        return 11;
      case INTERVAL_DAY_TIME:
        return 12;
      default:
        return 0;
    }
  }

  private static List<TypeInfo> childrenOf(TypeInfo type) {
    switch (type.getCategory()) {
      case STRUCT:
        return Getters.fieldTypes((StructTypeInfo) type);
      case LIST:
        return Collections.singletonList(((ListTypeInfo) type).getListElementTypeInfo());
      case MAP:
        MapTypeInfo map = (MapTypeInfo) type;
        return Arrays.asList(map.getMapKeyTypeInfo(), map.getMapValueTypeInfo());
      case UNION:
        return ((UnionTypeInfo) type).getAllUnionObjectTypeInfos();
      default:
        return Collections.emptyList();
    }
  }
}
