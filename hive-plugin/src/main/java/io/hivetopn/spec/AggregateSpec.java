package io.hivetopn.spec;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** What the planner tells the vectorized form of {@code max_by}, or of a struct's {@code max}. */
public final class AggregateSpec {
  private static final String SEPARATOR = "\t";

  /** The class of the evaluator that row mode would use. */
  public final String evaluator;

  public final boolean wantsGreatest;

  /** The call's n, or 0 if it has none. */
  public final int n;

  /** Whether the columns are the fields of the call's one argument, and not its value and key. */
  public final boolean isOfStruct;

  /** A struct's own type, or else one with a field for the value and one for the key. */
  public final StructTypeInfo type;

  /** In the batch, for each field of the type. */
  public final int[] columns;

  /** How many of the batch's first columns Parquet's reader fills. */
  public final int parquetColumns;

  public AggregateSpec(
      String evaluator,
      boolean wantsGreatest,
      int n,
      boolean isOfStruct,
      StructTypeInfo type,
      int[] columns,
      int parquetColumns) {
    this.evaluator = evaluator;
    this.wantsGreatest = wantsGreatest;
    this.n = n;
    this.isOfStruct = isOfStruct;
    this.type = type;
    this.columns = columns;
    this.parquetColumns = parquetColumns;
  }

  public static AggregateSpec decode(String encoded) {
    String[] fields = encoded.split(SEPARATOR, 7);
    return new AggregateSpec(
        fields[0],
        Boolean.parseBoolean(fields[1]),
        Integer.parseInt(fields[2]),
        Boolean.parseBoolean(fields[3]),
        (StructTypeInfo) TypeInfoUtils.getTypeInfoFromTypeString(fields[6]),
        Arrays.stream(fields[4].split(",", -1)).mapToInt(Integer::parseInt).toArray(),
        Integer.parseInt(fields[5]));
  }

  public String encode() {
    return String.join(
        SEPARATOR,
        evaluator,
        Boolean.toString(wantsGreatest),
        Integer.toString(n),
        Boolean.toString(isOfStruct),
        Arrays.stream(columns).mapToObj(Integer::toString).collect(joining(",")),
        Integer.toString(parquetColumns),
        type.getTypeName());
  }
}
