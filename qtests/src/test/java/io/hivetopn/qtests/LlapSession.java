package io.hivetopn.qtests;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.sandbox.LlapDaemonProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMacro;

/** Gets the tests' functions and macros into the daemon. Hive keeps temporary ones out of it. */
public final class LlapSession implements Session {
  private final Session session;

  LlapSession(Session session) {
    this.session = session;
    session.run("SET hive.llap.skip.compile.udf.check=true");
  }

  /** Starts one that has the jar, in a folder beside Hive's. */
  public static LlapDaemonProcess startDaemon(Path hive) {
    try {
      return new LlapDaemonProcess(
          hive.resolveSibling("llap"),
          singletonList(Paths.get(System.getProperty("hivetopn.jar"))),
          asList("io.hivetopn.udf.ArrayTopN", GenericUDFMacro.class.getName()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each test has a database of its own, and so its own permanent functions. */
  @Override
  public Result run(String sql, Mode mode) {
    return session.run(sql.replaceFirst("^CREATE TEMPORARY FUNCTION", "CREATE FUNCTION"), mode);
  }

  @Override
  public void close() {
    session.close();
  }
}
