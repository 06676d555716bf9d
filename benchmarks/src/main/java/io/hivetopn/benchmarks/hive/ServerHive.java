package io.hivetopn.benchmarks.hive;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import io.hivetopn.client.JdbcSession;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The tests' HiveServer2 of another version, in a child process that ends with this one. */
public record ServerHive(String version, Process process, Jvm jvm) implements Hive {
  /** bin/benchmark puts the server's command here, with a word on each line. */
  private static final String COMMAND = "HIVETOPN_SERVER";

  /** Free, because bin/benchmark has made a network of our own. */
  private static final int PORT = 10_000;

  public static ServerHive start(String version, Path folder, Map<String, String> site)
      throws IOException {
    String words = System.getenv(COMMAND);
    if (words == null) {
      throw new IOException("--hive needs the server that bin/benchmark prepares. Run that.");
    }
    List<String> command = new ArrayList<>(words.lines().toList());
    command.addAll(List.of(folder.toAbsolutePath().toString(), Integer.toString(PORT)));
    // Tez's default, as in the sandbox. The tests' small buffer would flatter the jar.
    command.add("tez.runtime.io.sort.mb=100");
    site.forEach((name, value) -> command.add(name + "=" + value));
    Path output =
        Files.createDirectories(folder.toAbsolutePath().getParent()).resolve("server.log");
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    while (!isListening()) {
      if (!process.isAlive()) {
        throw new IOException("The server did not start. See " + output + " and " + folder + ".");
      }
      Uninterruptibles.sleepUninterruptibly(200, TimeUnit.MILLISECONDS);
    }
    return new ServerHive(version, process, attachTo(process));
  }

  private static boolean isListening() throws IOException {
    try {
      new Socket(InetAddress.getLoopbackAddress(), PORT).close();
      return true;
    } catch (ConnectException e) {
      return false;
    }
  }

  @SuppressWarnings("BanJNDI") // The address comes from our own child, and from no user.
  private static Jvm attachTo(Process process) throws IOException {
    try {
      VirtualMachine machine = VirtualMachine.attach(Long.toString(process.pid()));
      JMXServiceURL agent = new JMXServiceURL(machine.startLocalManagementAgent());
      machine.detach();
      return new Jvm(
          process.toHandle(), JMXConnectorFactory.connect(agent).getMBeanServerConnection());
    } catch (AttachNotSupportedException e) {
      throw new IOException("Cannot measure the server's JVM: " + e.getMessage(), e);
    }
  }

  @Override
  public Session connect() {
    Session session = connectWithoutJar();
    session.run("ADD JAR " + System.getProperty("hivetopn.jar"));
    session.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK);
    return session;
  }

  @Override
  public Session connectWithoutJar() {
    return JdbcSession.open("jdbc:hive2://127.0.0.1:" + PORT, System.getProperty("user.name"));
  }

  /** The server runs until its input ends. */
  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
