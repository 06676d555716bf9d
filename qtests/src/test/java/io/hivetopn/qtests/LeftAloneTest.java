package io.hivetopn.qtests;

import static io.hivetopn.qtests.Sales.BEST_OF_EACH_SHOP;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import io.hivetopn.sandbox.EmbeddedHive;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the jar's sinks could not run, the plan keeps Hive's, and the user is told why. */
@ExtendWith(SharedHive.class)
class LeftAloneTest {
  private static final String NOT_SHIPPED = "not pruned: the jar would not be shipped";

  private static EmbeddedHive hive;
  private static String database;

  @TempDir Path folder;

  @BeforeAll
  static void createTable(EmbeddedHive shared, Session session) {
    hive = shared;
    database = session.run("SELECT current_database()").rows().get(0).get(0);
    Sales.create(session);
  }

  @Test
  void aVertexInLlap() {
    try (Session session = connectAdding(hive.jar())) {
      session.run("SET hive.execution.mode=llap");
      // Otherwise the compiler asks for the number of daemons.
      session.run("SET hive.tez.llap.min.reducer.per.executor=0");
      session.run("SET hive.llap.execution.mode=all");
      assertThat(plan(session))
          .contains("vectorized, llap", "not pruned: the vertex runs in LLAP")
          .doesNotContain("TopNVector");
      session.run("SET hive.llap.execution.mode=map");
      assertThat(plan(session)).contains("not pruned: the vertex runs in LLAP");
      session.run("SET hive.llap.execution.mode=none");
      assertThat(plan(session)).contains("TopNVector");
    }
  }

  /** Plans for a cluster, and runs nothing. */
  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void aJarThatOnlyTheCompilerSees(String engine) throws IOException {
    try (Session session = connectAdding(jarWithClassPath(hive.jar()))) {
      session.run("SET hive.execution.engine=" + engine);
      assertThat(plan(session)).contains("TopNVector");
      session.run(
          engine.equals("tez") ? "SET tez.local.mode=false" : "SET mapreduce.framework.name=yarn");
      assertThat(plan(session)).contains(NOT_SHIPPED).doesNotContain("TopNVector");

      session.run("SET hive.aux.jars.path=" + hive.jar().toUri());
      // MapReduce ships the path that Hive started with.
      assertThat(plan(session)).contains(engine.equals("tez") ? "TopNVector" : NOT_SHIPPED);
      session.run("SET hive.aux.jars.path=");

      session.run("ADD JAR " + hive.jar());
      assertThat(plan(session)).contains("TopNVector").doesNotContain(NOT_SHIPPED);
    }
  }

  /** The JVM knows the jar by the name that the link leads to. */
  @Test
  void aLinkInTheAuxiliaryPathIsShipped() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("current.jar"), hive.jar());
    try (Session session = connectAdding(jarWithClassPath(hive.jar()))) {
      session.run("SET tez.local.mode=false");
      session.run("SET hive.aux.jars.path=" + link.toUri());
      assertThat(plan(session)).contains("TopNVector").doesNotContain(NOT_SHIPPED);
    }
  }

  /** A jar that calls a method that Hive lacks stands for a Hive that has lost one. */
  @Test
  void aBuildOfHiveThatLacksAMethodOfTheTasks() throws IOException {
    Path jar = Files.copy(hive.jar(), folder.resolve("unfit.jar"));
    rename(jar, "compat/HiveFit", "4.0.1", "4.0.9");
    rename(jar, "task/TaskShare", "getMaxMemoryAvailable", "getMaxMemoryObtainabl");
    assertStockWithOneWarning(jar, "OperatorDesc.getMaxMemoryObtainabl");
  }

  @Test
  void aVersionThatTheJarDoesNotKnow() throws IOException {
    Path jar = Files.copy(hive.jar(), folder.resolve("older.jar"));
    rename(jar, "compat/HiveFit", "[012]", "[789]");
    assertStockWithOneWarning(jar, "it knows 3.1");
  }

  private static void assertStockWithOneWarning(Path jar, String reason) throws IOException {
    try (Session session = connectAdding(jar)) {
      Sales.assertRightAndStock(session.run(BEST_OF_EACH_SHOP));
      assertThat(plan(session)).doesNotContain("hive-topn:");
    }
    assertThat(Files.readAllLines(hive.log(), UTF_8))
        .filteredOn(line -> line.contains(reason))
        .singleElement()
        .asString()
        .contains("does not fit Hive 4.0.1");
  }

  private static Session connectAdding(Path jar) {
    Session session = hive.connectWithoutJar();
    session.run("USE " + database);
    session.run("ADD JAR " + jar);
    session.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK);
    return session;
  }

  private static String plan(Session session) {
    return session.run("EXPLAIN VECTORIZATION OPERATOR " + BEST_OF_EACH_SHOP).rows().toString();
  }

  /**
   * Adding it puts the other jar on the class path and among no resources, as {@code lib/} does.
   */
  private Path jarWithClassPath(Path other) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, other.toUri().toString());
    Path jar = folder.resolve("lib.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return jar;
  }

  /** The two names have the same length, so the class file stays valid. */
  private static void rename(Path jar, String className, String from, String to)
      throws IOException {
    try (FileSystem entries = FileSystems.newFileSystem(jar, (ClassLoader) null)) {
      Path file = entries.getPath("io/hivetopn/" + className + ".class");
      String bytes = new String(Files.readAllBytes(file), ISO_8859_1);
      assertThat(bytes).contains(from);
      Files.write(file, bytes.replace(from, to).getBytes(ISO_8859_1));
    }
  }
}
