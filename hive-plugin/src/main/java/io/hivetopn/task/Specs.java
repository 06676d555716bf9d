package io.hivetopn.task;

import io.hivetopn.shell.TopNFilter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Base64;
import org.apache.commons.lang3.SerializationUtils;

/**
 * Carries what the planner tells a task, as text. A plan may name no class of ours but the shells,
 * and a scan has only its job's properties.
 */
public final class Specs {
  /** The name of a shell is that of its build. */
  private static final String BUILD = TopNFilter.class.getName() + " ";

  private Specs() {}

  public static String write(Serializable spec) {
    return BUILD + Base64.getEncoder().encodeToString(SerializationUtils.serialize(spec));
  }

  public static <T> T read(String text, Class<T> type) {
    if (!text.startsWith(BUILD)) {
      throw new IllegalStateException(
          "hive-topn: this task has found another build of the jar than the one that planned its query."
              + " Keep one hive-topn.jar among the added and the auxiliary jars.");
    }
    byte[] bytes = Base64.getDecoder().decode(text.substring(BUILD.length()));
    // Here and not in a library: the stream looks for classes in the loader of its caller.
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("hive-topn cannot read its " + type.getSimpleName(), e);
    }
  }
}
