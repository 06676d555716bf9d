package io.hivetopn.qtests.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Multiset;
import io.hivetopn.client.JdbcSession;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A process that runs {@link ServerMain}. Its folder stays in {@code target/}, for the log. */
final class Server implements AutoCloseable {
  /** A copy outside the checkout, as a user has it. */
  static final Path JAR = copyOfJar();

  private final Path folder;
  private final Path scratch = Files.createTempDirectory("hive-topn-server-");
  private final String url;
  private final Process process;

  /** Returns when the server takes connections. */
  Server(String name, List<Path> moreClassPath, String... settings)
      throws IOException, InterruptedException {
    folder = Paths.get("target", name).toAbsolutePath();
    FileUtils.deleteDirectory(folder.toFile());
    Files.createDirectories(folder);
    int port = freePort();
    url = "jdbc:hive2://127.0.0.1:" + port;
    StringBuilder classPath = new StringBuilder(System.getProperty("java.class.path"));
    moreClassPath.forEach(path -> classPath.append(File.pathSeparator).append(path));
    List<String> command =
        new ArrayList<>(
            Arrays.asList(
                Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
                "@../sandbox/jvm.args",
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=240m",
                "-XX:SoftRefLRUPolicyMSPerMB=0",
                "-Dderby.system.durability=test",
                "-Djava.io.tmpdir=" + scratch,
                "-Dhivetopn.jar=" + JAR,
                "-cp",
                classPath.toString(),
                ServerMain.class.getName(),
                folder.toString(),
                Integer.toString(port)));
    command.addAll(Arrays.asList(settings));
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("console.log").toFile())
            .start();
    awaitConnection();
  }

  private static Path copyOfJar() {
    try {
      Path copy = Files.createTempFile("hive-topn-", ".jar");
      copy.toFile().deleteOnExit();
      return Files.copy(
          Paths.get(System.getProperty("hivetopn.jar")), copy, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private void awaitConnection() throws InterruptedException {
    for (int attempts = 1; ; attempts++) {
      try {
        connect().close();
        return;
      } catch (IllegalStateException refused) {
        if (!process.isAlive() || attempts == 600) {
          throw new IllegalStateException("The server did not start. See " + folder, refused);
        }
        Thread.sleep(250);
      }
    }
  }

  String url() {
    return url;
  }

  JdbcSession connect() {
    return connectAs("someone");
  }

  JdbcSession connectAs(String user) {
    return JdbcSession.open(url, user);
  }

  List<String> log() throws IOException {
    return Files.readAllLines(folder.resolve("hive.log"), UTF_8);
  }

  Multiset<String> liveObjects() throws IOException {
    return Heap.liveObjects(
        Long.parseLong(Files.readAllLines(folder.resolve(ServerMain.PID_FILE)).get(0)));
  }

  @Override
  public void close() throws InterruptedException {
    process.destroyForcibly().waitFor();
    FileUtils.deleteQuietly(scratch.toFile());
  }
}
