package io.hivetopn.udf;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.io.IntWritable;

class ArrayTopNTest {
  @Provide
  Arbitrary<List<Integer>> arrays() {
    return Arbitraries.integers().between(-5, 5).injectNull(0.3).list().ofMaxSize(12);
  }

  @Property(tries = 300, seed = "5")
  void isTheStartOfTheSortedArray(
      @ForAll("arrays") List<Integer> array, @ForAll @IntRange(min = 1, max = 14) int n)
      throws HiveException {
    GenericUDF function = new ArrayTopN();
    ObjectInspector resultType =
        function.initialize(new ObjectInspector[] {Types.plain("array<int>"), Types.constant(n)});
    Object result =
        function.evaluate(
            new GenericUDF.DeferredObject[] {
              new GenericUDF.DeferredJavaObject(array),
              new GenericUDF.DeferredJavaObject(new IntWritable(n))
            });
    assertThat(ObjectInspectorUtils.copyToStandardJavaObject(result, resultType))
        .isEqualTo(
            array.stream()
                .sorted(Comparator.nullsLast(Comparator.<Integer>reverseOrder()))
                .limit(n)
                .collect(toList()));
  }
}
