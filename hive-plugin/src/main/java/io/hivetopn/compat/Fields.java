package io.hivetopn.compat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.apache.hadoop.mapred.FileSplit;

/** Reaches the fields for which Hive and Hadoop have no setters. */
public final class Fields {
  private Fields() {}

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
  public static void setRange(FileSplit split, long start, long length) throws IOException {
    try {
      Field range = FileSplit.class.getDeclaredField("fs");
      range.setAccessible(true);
      range.set(
          split,
          new org.apache.hadoop.mapreduce.lib.input.FileSplit(
              split.getPath(), start, length, split.getLocations()));
    } catch (ReflectiveOperationException e) {
      throw new IOException("hive-topn cannot trim a split. SET topn.scan.enabled=false.", e);
    }
  }
}
