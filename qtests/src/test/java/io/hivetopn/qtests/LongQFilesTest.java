package io.hivetopn.qtests;

import static java.util.Arrays.asList;

import java.util.List;
import org.junit.jupiter.api.Tag;

/**
 * The {@code .q} files that go through every type or value, and so take longest for what they find.
 */
@Tag("long")
class LongQFilesTest extends QFilesTest {
  static List<String> files() {
    return asList("equal_values.q", "key_types.q", "memory.q");
  }
}
