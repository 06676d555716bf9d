package io.hivetopn.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSet;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** Every reason that the jar can give is in the recorded output of a {@code .q} file. */
class ReasonsTest {
  private static final String GAP = "<gap>";

  /** These need a jar of their own, another version of Hive, or a metastore with transactions. */
  private static final ImmutableSet<String> TESTED_IN_JAVA =
      ImmutableSet.of(
          "NOT_SHIPPED", // LeftAloneTest
          "OLD_ORC", // EnginesTest
          "MISREAD_SELECTION", // EnginesTest
          "TOO_MANY_COUNTERS", // CounterLimitTest
          "FILLS_BUCKETS", // TransactionalTest
          "TRANSACTIONAL"); // TransactionalTest

  @Test
  void noneLacksACase() throws Exception {
    List<String> recorded = new ArrayList<>();
    for (File file : FileUtils.listFiles(new File("src/test/results"), null, false)) {
      Files.readAllLines(file.toPath(), UTF_8).stream()
          .filter(line -> line.startsWith("hive-topn"))
          .forEach(recorded::add);
    }
    List<String> unseen = new ArrayList<>();
    URL jar = new File(System.getProperty("hivetopn.jar")).toURI().toURL();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar})) {
      Class<?> reasons = loader.loadClass("io.hivetopn.plan.reason.Reason");
      for (Object reason : reasons.getEnumConstants()) {
        Object text =
            reasons
                .getMethod("text", Object[].class)
                .invoke(reason, (Object) new Object[] {GAP, GAP});
        Pattern pattern = Pattern.compile(Pattern.quote(text.toString()).replace(GAP, "\\E.+\\Q"));
        if (recorded.stream().noneMatch(line -> pattern.matcher(line).find())) {
          unseen.add(reason.toString());
        }
      }
    }
    assertThat(unseen).containsExactlyInAnyOrderElementsOf(TESTED_IN_JAVA);
  }
}
