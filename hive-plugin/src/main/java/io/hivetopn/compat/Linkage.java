package io.hivetopn.compat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Resolves ahead of time what the JVM resolves only when a line first runs. For a sink, that is in
 * a task, too late to go back to Hive's plan.
 */
final class Linkage {
  static final String OURS = "io/hivetopn/";

  private final ClassLoader loader;
  private final Map<String, Optional<ClassFile>> files = new HashMap<>();

  Linkage(ClassLoader loader) {
    this.loader = loader;
  }

  /**
   * What is missing of all that these classes name, themselves or through others of ours.
   *
   * @param isUnused tells the classes of ours that are not to be followed
   */
  SortedSet<String> missing(Collection<String> roots, Predicate<String> isUnused) {
    SortedSet<String> missing = new TreeSet<>();
    Set<String> seen = new HashSet<>(roots);

    for (Deque<String> pending = new ArrayDeque<>(roots); !pending.isEmpty(); ) {
      String reference = pending.remove();
      if (!resolves(reference)) {
        missing.add(reference);
      } else if (reference.startsWith(OURS)
          && !reference.contains(".")
          // A nested class goes with its outer one.
          && !isUnused.test(reference.replaceFirst("\\$.*", ""))) {
        file(reference).get().references.stream().filter(seen::add).forEach(pending::add);
      }
    }
    return missing;
  }

  private boolean resolves(String reference) {
    if (reference.startsWith("java/") || reference.startsWith("[")) {
      return true;
    }
    int dot = reference.indexOf('.');
    return dot < 0
        ? loader.getResource(reference + ".class") != null
        : has(reference.substring(0, dot), reference.substring(dot + 1));
  }

  private boolean has(String type, String member) {
    ClassFile file = file(type).orElse(null);
    if (file == null) {
      return false;
    }
    if (file.sharedMembers.contains(member)
        || (type.startsWith(OURS) && file.privateMembers.contains(member))) {
      return true;
    }
    return !member.startsWith("<init>")
        && file.supertypes.stream().anyMatch(supertype -> has(supertype, member));
  }

  private Optional<ClassFile> file(String type) {
    return files.computeIfAbsent(
        type,
        name ->
            Optional.ofNullable(loader.getResource(name + ".class"))
                .map(location -> read(location, name)));
  }

  private static ClassFile read(URL location, String name) {
    try {
      return ClassFile.read(location, name.startsWith(OURS));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
