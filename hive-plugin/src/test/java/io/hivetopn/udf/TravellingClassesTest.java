package io.hivetopn.udf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rule of the package's comment. */
class TravellingClassesTest {
  /** With slashes, as the JVM links it; a name to load has dots. */
  private static final Pattern OUR_CLASS = Pattern.compile("io/hivetopn/[\\w/$]+");

  @ParameterizedTest
  @ValueSource(classes = {EachTopK.class, ArrayTopN.class, WindowShell.class})
  void aShellNamesNoOtherClassOfOurs(Class<?> shell) throws IOException {
    String name = shell.getName().replace('.', '/');
    Matcher names =
        OUR_CLASS.matcher(IOUtils.toString(shell.getResource("/" + name + ".class"), ISO_8859_1));
    Set<String> named = new HashSet<>();
    while (names.find()) {
      named.add(names.group());
    }
    assertThat(named).containsExactly(name);
  }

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
