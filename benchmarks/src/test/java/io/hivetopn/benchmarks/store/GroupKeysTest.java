package io.hivetopn.benchmarks.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaLongObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaStringObjectInspector;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.junit.jupiter.api.Test;

class GroupKeysTest {
  @Test
  void integersCollideInHivesMurmurHash() {
    List<Long> keys = keys(GroupKeys.SAME_MURMUR_HASH).map(Longs::fromByteArray).toList();
    ObjectInspector[] type = {javaLongObjectInspector};

    assertThat(keys).doesNotHaveDuplicates();
    assertThat(
            keys.stream()
                .map(key -> ObjectInspectorUtils.getBucketHashCode(new Object[] {key}, type))
                .distinct())
        .hasSize(1);
  }

  @Test
  void stringsCollideInHivesOldHash() {
    List<String> keys = keys(GroupKeys.SAME_JAVA_HASH).map(key -> new String(key, UTF_8)).toList();

    assertThat(keys).doesNotHaveDuplicates();
    assertThat(
            keys.stream()
                .map(key -> ObjectInspectorUtils.hashCode(key, javaStringObjectInspector))
                .distinct())
        .hasSize(1);
  }

  private static Stream<byte[]> keys(GroupKeys family) {
    return IntStream.range(0, 1000).mapToObj(n -> family.key(n * 250));
  }
}
