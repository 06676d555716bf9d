package io.hivetopn.udf;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.shell.WindowShell;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.junit.jupiter.api.Test;

/** The rule of the package's comment. */
class TravellingClassesTest {
  @Test
  void anAggregateTravelsAsAShellOrAsAName() throws SemanticException {
    assertThat(evaluator(/* windowing= */ true)).isInstanceOf(WindowShell.class);
    assertThat(evaluator(/* windowing= */ false)).isNotInstanceOf(Serializable.class);
  }

  private static GenericUDAFEvaluator evaluator(boolean windowing) throws SemanticException {
    ObjectInspector[] types = {Types.plain("int"), Types.plain("int")};
    return new MaxBy()
        .getEvaluator(new SimpleGenericUDAFParameterInfo(types, windowing, false, false));
  }
}
