package io.hivetopn.qtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A function with state has to see the rows that a later filter drops. */
@ExtendWith(SharedHive.class)
public class StatefulFunctionTest {
  /** Numbers the rows that it sees. */
  @UDFType(deterministic = false, stateful = true)
  public static final class RowsSoFar extends GenericUDF {
    private int rows;

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return PrimitiveObjectInspectorFactory.javaIntObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) {
      return ++rows;
    }

    @Override
    public String getDisplayString(String[] children) {
      return "rows_so_far()";
    }
  }

  @Test
  void betweenAWindowAndItsFilter(Session session) {
    session.run("CREATE TEMPORARY FUNCTION rows_so_far AS '" + RowsSoFar.class.getName() + "'");
    // Otherwise Hive itself may move the filter below the function.
    session.run("SET hive.cbo.enable=false");
    session.run("SET hive.optimize.ppd=false");
    session.run("SET mapreduce.job.reduces=1");
    String query =
        "SELECT i, n FROM (SELECT i, r, %s AS n FROM ("
            + "SELECT i, row_number() OVER (PARTITION BY pmod(i, 2) ORDER BY i) AS r"
            + " FROM (SELECT posexplode(split(space(99), ' ')) AS (i, blank)) numbers) w) x"
            + " WHERE r = 1";

    Result stateful = session.run(String.format(query, "rows_so_far()"));
    assertThat(Checks.literals(stateful)).containsExactly("0 | 1", "1 | 51");
    assertThat(stateful.total("TOPN_ROWS_SEEN")).isZero();

    Result stateless = session.run(String.format(query, "i + 1"));
    assertThat(Checks.literals(stateless)).containsExactly("0 | 1", "1 | 2");
    assertThat(stateless.total("TOPN_ROWS_SENT")).isEqualTo(2);
  }
}
