package io.hivetopn.qtests.server;

import static io.hivetopn.qtests.Sales.BEST_OF_EACH_SHOP;
import static io.hivetopn.qtests.Sales.assertRightAndPruned;
import static io.hivetopn.qtests.Sales.assertRightAndStock;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import io.hivetopn.qtests.Sales;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The administrator's way, with the lines of docs/installing.md: the jar on the auxiliary path and
 * the hook in {@code hive-site.xml}, under SQL-standard authorization.
 */
@Tag("long")
@Tag("soak")
class ServerWideTest {
  private static final String SECURITY = "org.apache.hadoop.hive.ql.security.";

  private static Server server;

  @BeforeAll
  static void start() throws Exception {
    // Hive's launcher puts an auxiliary jar both on the class path and in the setting.
    server =
        new Server(
            "server-wide",
            singletonList(Server.JAR),
            "hive.aux.jars.path=" + Server.JAR.toUri(),
            Mode.HOOKS_SETTING + "=" + Mode.HOOK,
            "hive.security.authorization.sqlstd.confwhitelist.append=topn\\..*",
            "hive.security.authorization.enabled=true",
            "hive.security.authorization.manager="
                + (SECURITY + "authorization.plugin.sqlstd.SQLStdHiveAuthorizerFactory"),
            "hive.security.authenticator.manager=" + SECURITY + "SessionStateUserAuthenticator",
            "hive.users.in.admin.role=admin");
    try (Session admin = connectAsAdmin()) {
      Sales.create(admin);
      admin.run("GRANT SELECT ON sales TO ROLE public");
    }
  }

  @AfterAll
  static void stop() throws InterruptedException {
    server.close();
  }

  private static Session connectAsAdmin() {
    Session admin = server.connectAs("admin");
    admin.run("SET ROLE admin");
    return admin;
  }

  @Test
  void everyoneIsPrunedAndCanOptOut() {
    try (Session ann = server.connectAs("ann");
        Session bob = server.connectAs("bob")) {
      bob.run("SET topn.enabled=false");
      assertRightAndStock(bob.run(BEST_OF_EACH_SHOP));
      assertRightAndPruned(ann.run(BEST_OF_EACH_SHOP));
    }
  }

  @Test
  void aUserWhoMayOnlyReadCanCompareAJobThatWrites() {
    CompareRun run =
        new CompareRun(
            server.url(),
            "SET topn.dry.run=true; INSERT OVERWRITE TABLE ${table} " + BEST_OF_EACH_SHOP,
            "--user=ann",
            "--hivevar=table=sales");
    assertThat(run.exitCode).as("%s", run).isZero();
    assertThat(run.report)
        .containsPattern("shuffled rows +3,000 +15 ")
        .contains("Same answer: 15 rows.");
  }

  @Test
  void aUserCanNeitherAddAJarNorSetTheHook() {
    try (Session user = server.connect()) {
      assertThatThrownBy(() -> user.run("ADD JAR " + Server.JAR))
          .hasMessageContaining("ADMIN PRIVILEGE");
      assertThatThrownBy(() -> user.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK))
          .hasMessageContaining("Cannot modify " + Mode.HOOKS_SETTING);
    }
  }

  @Test
  void theAdminRoleCanAddAJarButNotSetTheHook() {
    try (Session admin = connectAsAdmin()) {
      admin.run("ADD JAR " + Server.JAR);
      assertRightAndPruned(admin.run(BEST_OF_EACH_SHOP));
      assertThatThrownBy(() -> admin.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK))
          .hasMessageContaining("Cannot modify " + Mode.HOOKS_SETTING);
    }
  }

  @Test
  void theLogNamesBothVersionsOnce() throws IOException {
    assertThat(server.log())
        .filteredOn(line -> line.matches(".*: hive-topn \\d+\\.\\d+\\.\\S+ on Hive 4\\.0\\.1"))
        .hasSize(1);
  }
}
