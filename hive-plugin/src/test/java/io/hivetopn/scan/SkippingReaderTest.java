package io.hivetopn.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SkippingReaderTest {
  /** Otherwise Hive starts the file anew for each row, at several times the cost of reading it. */
  @Test
  void onlyTheFirstReadIsAtTheStartOfTheFile() throws IOException {
    SkippingReader.Source source =
        new SkippingReader.Source() {
          @Override
          public @Nullable Parts open() {
            return null;
          }

          @Override
          public Object createValue() {
            return NullWritable.get();
          }
        };
    try (SkippingReader reader = new SkippingReader(source)) {
      assertThat(reader.getPos()).isZero();
      reader.next(reader.createKey(), reader.createValue());
      assertThat(reader.getPos()).isPositive();
    }
  }
}
