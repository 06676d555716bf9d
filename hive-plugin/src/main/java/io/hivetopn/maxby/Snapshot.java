package io.hivetopn.maxby;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.jspecify.annotations.Nullable;

/**
 * The fields and lists of a vertex's operators and descriptors, to undo Hive's vectorizer, which
 * works in place. A copy would not do: Hive's own lose the schemas and statistics, and other parts
 * of the plan point into the vertex.
 */
public final class Snapshot {
  private interface Undo {
    void run() throws IllegalAccessException;
  }

  private final List<Undo> undo = new ArrayList<>();

  public Snapshot(List<BaseWork> works) throws IllegalAccessException {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<@Nullable Object> pending = new ArrayList<>(works);
    while (!pending.isEmpty()) {
      Object part = pending.remove(pending.size() - 1);
      if (part == null || part instanceof Properties || !seen.add(part)) {
        continue;
      }
      if (part instanceof List) {
        pending.addAll(keepElements((List<?>) part));
      } else if (part instanceof Map) {
        pending.addAll(((Map<?, ?>) part).values());
      } else if (part instanceof Operator
          || part.getClass().getName().startsWith("org.apache.hadoop.hive.ql.plan.")) {
        for (Field field : FieldUtils.getAllFields(part.getClass())) {
          if (!Modifier.isStatic(field.getModifiers()) && !(part instanceof Enum)) {
            Object value = FieldUtils.readField(field, part, true);
            undo.add(() -> field.set(part, value));
            pending.add(value);
          }
        }
      }
    }
  }

  public void restore() throws IllegalAccessException {
    for (Undo each : undo) {
      each.run();
    }
  }

  private <T> List<T> keepElements(List<T> list) {
    List<T> elements = new ArrayList<>(list);
    undo.add(
        () -> {
          if (!list.equals(elements)) {
            list.clear();
            list.addAll(elements);
          }
        });
    return elements;
  }
}
