package io.hivetopn.compat;

import static java.util.Arrays.asList;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hive.common.util.HiveVersionInfo;
import org.jspecify.annotations.Nullable;

/**
 * Whether the jar can run on a Hive. The version must be of a line whose operators are known to
 * behave as the sinks assume. That is not enough, since vendors change much within a line: all that
 * the jar names must be there too.
 */
public final class HiveFit {
  private static final Pattern KNOWN_LINES = Pattern.compile("(3\\.1|4\\.[012])\\..*");

  /** The tests link the jar against these, which spares each connection a tenth of a second. */
  private static final List<String> TESTED = asList("3.1.3", "4.0.1", "4.1.0", "4.2.0");

  private static final String TOP_N_KEY = "org/apache/hadoop/hive/ql/plan/TopNKeyDesc";

  private HiveFit() {}

  /** Why the jar does not fit the Hive that it runs in, or null if it does. */
  public static @Nullable String obstacle(String version) {
    if (!KNOWN_LINES.matcher(version).matches()) {
      return "it knows 3.1, 4.0, 4.1 and 4.2";
    }
    if (TESTED.contains(version)) {
      return null;
    }
    // What is found by reflection throws now, and not in a task.
    Stream.of(Member.values()).forEach(Member::method);
    requireNonNull(Fields.EQUIVALENTS);

    // The hook leads to all our classes, as the planner names those that tasks will load.
    List<String> roots = new ArrayList<>(asList(Linkage.OURS + "TopNHook", OrcReaders.CONSTRUCTOR));
    List<String> unused = new ArrayList<>();
    for (Capability capability : Capability.values()) {
      (capability.isPresent() ? roots : unused).addAll(capability.users);
    }
    SortedSet<String> missing =
        new Linkage(HiveFit.class.getClassLoader()).missing(roots, unused::contains);
    // Only code that has met the operator uses its descriptor.
    if (missing.remove(TOP_N_KEY)) {
      missing.removeIf(reference -> reference.startsWith(TOP_N_KEY + "."));
    }
    return missing.isEmpty() ? null : "this build lacks " + String.join(", ", missing);
  }

  /** For faults of that line which no member of a class gives away. */
  public static boolean isHive3() {
    return HiveVersionInfo.getVersion().startsWith("3.");
  }

  static boolean isTested() {
    return TESTED.contains(HiveVersionInfo.getVersion());
  }

  /** Whether Hive has all that these classes of ours name themselves. */
  static boolean links(List<String> classes) {
    return new Linkage(HiveFit.class.getClassLoader())
        .missing(classes, other -> !classes.contains(other))
        .isEmpty();
  }
}
