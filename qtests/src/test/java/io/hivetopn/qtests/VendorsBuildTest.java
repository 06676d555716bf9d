package io.hivetopn.qtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.lang.reflect.Proxy;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hive.common.HiveVersionAnnotation;
import org.apache.hive.common.util.HiveVersionInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A Hive 4 that calls itself 3.1.3000, as some vendors' builds do. */
@ExtendWith(SharedHive.class)
class VendorsBuildTest {
  private Object realVersion;

  @BeforeEach
  void renameHive() throws IllegalAccessException {
    realVersion = FieldUtils.readStaticField(HiveVersionInfo.class, "version", true);
    Object renamed =
        Proxy.newProxyInstance(
            HiveVersionAnnotation.class.getClassLoader(),
            new Class<?>[] {HiveVersionAnnotation.class},
            (proxy, method, arguments) ->
                method.getName().equals("version")
                    ? "3.1.3000.7.1.9.0-387"
                    : method.invoke(realVersion, arguments));
    FieldUtils.writeStaticField(HiveVersionInfo.class, "version", renamed, true);
  }

  @AfterEach
  void restoreName() throws IllegalAccessException {
    FieldUtils.writeStaticField(HiveVersionInfo.class, "version", realVersion, true);
  }

  @Test
  void getsAllThatHive4Does(Session session) {
    Sales.create(session);
    session.run("SET hive.explain.user=false");
    session.run("SET topn.first.pass=true");
    session.run("SET hive.query.reexecution.always.collect.operator.stats=true");
    session.run("SET hive.query.reexecution.stats.persist.scope=hiveserver");
    String groups =
        "SELECT id, sum(price + 1) AS s FROM sales GROUP BY id ORDER BY s DESC NULLS LAST, id";

    Result first = session.run(groups + " LIMIT 3");

    assertThat(first.total("TOPN_FILTER_ROWS_DROPPED")).isPositive();
    assertThat(session.run("EXPLAIN " + groups, Mode.STOCK).rows().toString())
        .doesNotContainPattern("\\(RUNTIME\\) Num rows: (?!" + Sales.ROWS + " )");
    assertThat(first.rows()).isEqualTo(session.run(groups, Mode.UNPRUNED).rows().subList(0, 3));
    assertThat(session.run("EXPLAIN " + Sales.BEST_OF_EACH_SHOP).rows().toString())
        .contains("the ORC reader applies the cutoff");
  }
}
