package io.hivetopn.qtests;

import static java.util.Arrays.asList;

import java.util.List;
import org.junit.jupiter.api.Tag;

/**
 * The {@code .q} files that take longest: they go through every type or value, or need many rows.
 */
@Tag("long")
@Tag("soak")
class LongQFilesTest extends QFilesTest {
  static List<String> files() {
    return asList(
        "equal_values.q",
        "filter_groups.q",
        "filter_windows.q",
        "first_pass.q",
        "group_by.q",
        "key_types.q",
        "memory.q",
        "plan_shapes.q",
        "skip.q",
        "window_predicates.q",
        "window_siblings.q");
  }
}
