package io.hivetopn.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ShellsTest {
  private static final Pattern OUR_CLASS = Pattern.compile("io/hivetopn/[\\w/$]+");

  @SuppressWarnings("StreamResourceLeak") // JUnit closes the stream.
  static Stream<Path> classFiles() throws IOException {
    return Files.list(Paths.get("target/classes/io/hivetopn/shell"))
        .filter(file -> !file.endsWith("package-info.class"));
  }

  @ParameterizedTest
  @MethodSource("classFiles")
  void aShellLinksToNoOtherClassOfOurs(Path classFile) throws IOException {
    Set<String> named = new HashSet<>();
    Matcher names = OUR_CLASS.matcher(new String(Files.readAllBytes(classFile), ISO_8859_1));
    while (names.find()) {
      named.add(names.group() + ".class");
    }
    assertThat(named).containsExactly("io/hivetopn/shell/" + classFile.getFileName());
  }
}
