package io.hivetopn.compat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.mapper.PlanMapper;
import org.apache.hadoop.mapred.FileSplit;

/** Reaches the fields for which Hive and Hadoop have no setters. */
public final class Fields {
  private static final Field SPLIT_RANGE = field(FileSplit.class, "fs");

  private static final Field ROWS_SENT = field(Operator.class, "numRows");

  /** What Hive takes for one and the same operator, when it learns row counts. */
  static final Field EQUIVALENTS = field(PlanMapper.EquivGroup.class, "members");

  private Fields() {}

  private static Field field(Class<?> type, String name) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new LinkageError(type.getName() + "." + name, e);
    }
  }

  /** Sets each field that two objects have in common in this Hive, unless it is final. */
  public static void copy(Object from, Object to) {
    for (Class<?> type = from.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.isInstance(to) ? type.getDeclaredFields() : new Field[0]) {
        if (!Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
          copy(field, from, to);
        }
      }
    }
  }

  private static void copy(Field field, Object from, Object to) {
    try {
      field.setAccessible(true);
      field.set(to, field.get(from));
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.toString(), e);
    }
  }

  /** Hadoop's older kind of split keeps its range in one of the newer kind, and has no setter. */
  public static void setRange(FileSplit split, long start, long end) throws IOException {
    try {
      SPLIT_RANGE.set(
          split,
          new org.apache.hadoop.mapreduce.lib.input.FileSplit(
              split.getPath(), start, end - start, split.getLocations()));
    } catch (ReflectiveOperationException e) {
      throw new IOException("hive-topn cannot trim a split. SET topn.scan.enabled=false.", e);
    }
  }

  /** Corrects a sink's count of its rows, which is one of the records that it has sent. */
  public static void addRowsSent(Operator<?> sink, long rows) {
    try {
      ROWS_SENT.setLong(sink, ROWS_SENT.getLong(sink) + rows);
    } catch (IllegalAccessException e) {
      throw new LinkageError(ROWS_SENT.toString(), e);
    }
  }
}
