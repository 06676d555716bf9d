package io.hivetopn.qtests.server;

import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.JdbcSession;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import io.hivetopn.client.StrictSession;
import io.hivetopn.qtests.Sales;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Tez 0.9 puts a jar that is added to a running session on the JVM's own class path, for good. So
 * {@code bin/test-on} runs this after all else on a server of Hive 3.1.
 */
@EnabledIfSystemProperty(named = "hivetopn.url", matches = ".+")
class SplitLoaderTest {
  private static final String ADD_JAR = "ADD JAR " + System.getProperty("hivetopn.jar");

  @Test
  void whatWasLoadedBeforeTheFirstJobWorksAfterIt() {
    try (Session hooked = connect();
        Session functions = connect()) {
      hooked.run("CREATE DATABASE split_loader");
      hooked.run("USE split_loader");
      hooked.run("CREATE TABLE starts_tez AS SELECT explode(array(1)) AS k");
      hooked.run(ADD_JAR);
      hooked.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK);
      functions.run(ADD_JAR);
      functions.run("CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy'");

      Sales.create(hooked);

      Sales.assertRightAndPruned(hooked.run(Sales.BEST_OF_EACH_SHOP));
      assertThat(functions.run("SELECT max_by(id, id) FROM split_loader.sales").rows())
          .containsExactly(singletonList(String.valueOf(Sales.ROWS - 1)));
    }
  }

  private static Session connect() {
    return new StrictSession(
        JdbcSession.open(System.getProperty("hivetopn.url"), System.getProperty("user.name")));
  }
}
