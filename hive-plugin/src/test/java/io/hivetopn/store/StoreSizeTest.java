package io.hivetopn.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jol.info.GraphLayout;

class StoreSizeTest {
  private static final class Discard implements RowReceiver {
    @Override
    public void receive(byte[] key, byte[] value, int hash) {}
  }

  @ParameterizedTest(name = "{0} rows of {1} bytes, {2} groups, k = {3}, budget {4}")
  @CsvSource({
    "100, 20, 1, 100, 100000000",
    "50000, 200, 1, 10000, 100000000",
    "200000, 8, 100000, 1, 100000000",
    "200000, 200, 100000, 3, 4000000",
    "50, 400000, 5, 2, 100000000"
  })
  void theStoresOwnFigureIsWithinATenthOfJols(
      int rows, int valueBytes, int groups, int k, long budget) throws IOException {
    TopNStore store = new TopNStore(new Bound(TiePolicy.ROWS_WITH_TIES, k), budget, new Discard());
    Random random = new Random(1);
    ByteBuffer bytes = ByteBuffer.allocate(12);
    byte[] value = new byte[valueBytes];
    RowKey key = new RowKey();
    for (int i = 0; i < rows; i++) {
      bytes.putInt(0, random.nextInt(groups)).putLong(4, random.nextLong());
      key.group().setBytes(bytes.array(), 0, 4);
      key.setBytes(bytes.array(), 12);
      key.setOrder(4, 12, Bytes.prefix(bytes.array(), 4, 8));
      store.offer(key, i, Slice.of(value));
    }

    long measured = GraphLayout.parseInstance(store).totalSize();
    assertThat(store.sizeInBytes()).isCloseTo(measured, withinPercentage(10));
    assertThat(measured).isLessThanOrEqualTo(budget);
  }
}
