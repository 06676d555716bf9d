package io.hivetopn.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivetopn.client.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A folder with {@code queries/x.q} and {@code results/x.q.out}. */
public final class QSuite {
  private final Path queries;
  private final Path results;
  private final Path actuals;

  /**
   * Names the folders.
   *
   * @param actuals where output that differs from the recorded one is written, for a diff
   */
  public QSuite(Path folder, Path actuals) {
    this.queries = folder.resolve("queries");
    this.results = folder.resolve("results");
    this.actuals = actuals;
  }

  /** The files in a list such as {@code a.q,b.q}, or all if the list is empty. */
  public List<String> select(String names) throws IOException {
    List<String> all;
    try (Stream<Path> files = Files.list(queries)) {
      all =
          files
              .map(file -> queries.relativize(file).toString())
              .filter(name -> name.endsWith(".q"))
              .sorted()
              .collect(Collectors.toList());
    }
    List<String> chosen = Arrays.asList(StringUtils.split(names, ", "));
    for (String name : chosen) {
      if (!all.contains(name)) {
        throw new IllegalArgumentException(
            "There is no " + name + " in " + queries + ". There are: " + all);
      }
    }
    return chosen.isEmpty() ? all : chosen;
  }

  /** Runs a file, and fails unless its output is the recorded one. */
  public void verify(String name, Session session) throws IOException {
    String actual = run(name, session);
    Path recorded = results.resolve(name + ".out");
    String expected = Files.exists(recorded) ? read(recorded) : "";
    if (!actual.equals(expected)) {
      Path written = write(actuals, name, actual);
      throw new AssertionError(
          "The output of "
              + name
              + " is not the recorded one. "
              + firstDifference(expected, actual)
              + "\nSee: diff -N "
              + recorded.toAbsolutePath()
              + " "
              + written.toAbsolutePath()
              + "\nTo accept it: mvn verify -Dqfile="
              + name
              + " -Dtest.output.overwrite=true");
    }
  }

  /**
   * Runs a file and checks its rows and directives, where plans and costs differ from the record.
   */
  public void check(String name, Session session) throws IOException {
    withFile(name, file -> QFileRunner.check(session, file));
  }

  /** Runs a file and records its output. A wrong answer fails, and leaves the record as it was. */
  public void regenerate(String name, Session session) throws IOException {
    write(results, name, run(name, session));
  }

  private String run(String name, Session session) throws IOException {
    return withFile(name, file -> QFileRunner.run(session, file));
  }

  private String withFile(String name, Function<QFile, String> action) throws IOException {
    try {
      return action.apply(QFile.parse(read(queries.resolve(name))));
    } catch (AssertionError | IllegalArgumentException e) {
      throw new AssertionError(name + ": " + e.getMessage(), e);
    }
  }

  private static String firstDifference(String expected, String actual) {
    int start = actual.lastIndexOf('\n', StringUtils.indexOfDifference(expected, actual) - 1) + 1;
    return "Line "
        + (StringUtils.countMatches(actual.substring(0, start), '\n') + 1)
        + "\n  was: "
        + StringUtils.substringBefore(expected.substring(start), "\n")
        + "\n  is:  "
        + StringUtils.substringBefore(actual.substring(start), "\n");
  }

  private static String read(Path file) throws IOException {
    return Files.readAllLines(file, UTF_8).stream()
        .map(line -> line + "\n")
        .collect(Collectors.joining());
  }

  private static Path write(Path folder, String name, String output) throws IOException {
    return Files.write(
        Files.createDirectories(folder).resolve(name + ".out"), output.getBytes(UTF_8));
  }
}
