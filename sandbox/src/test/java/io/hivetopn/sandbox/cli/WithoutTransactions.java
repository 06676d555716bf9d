package io.hivetopn.sandbox.cli;

import io.hivetopn.client.Sql;
import io.hivetopn.sandbox.EmbeddedHive;
import java.io.IOException;
import java.nio.file.Paths;

/**
 * Runs a script on a folder as the releases without transactional tables did. The arguments are the
 * folder and the script.
 */
public final class WithoutTransactions {
  private WithoutTransactions() {}

  public static void main(String[] args) throws IOException {
    try (EmbeddedHive hive = EmbeddedHive.start(Paths.get(args[0]))) {
      Sql.split(args[1]).forEach(hive.connectWithoutJar()::run);
    }
    System.exit(0);
  }
}
