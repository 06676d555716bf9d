package io.hivetopn.compat;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** Copies an object's state whatever fields this version of Hive gives it. */
public final class Fields {
  private Fields() {}

  /** Sets each field that the two objects have in common, unless it is final. */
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
}
