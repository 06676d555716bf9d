package io.hivetopn.shuffle;

import io.hivetopn.store.Slice;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * Blocks on the task's local disk, each after its length. The file has no name, and so cannot
 * outlive its process.
 */
final class SpillFile implements Closeable {
  private final FileChannel channel;
  private long length;

  private SpillFile(FileChannel channel) {
    this.channel = channel;
  }

  static SpillFile create() throws IOException {
    // On Linux the last option unlinks it at once.
    return new SpillFile(
        FileChannel.open(
            Files.createTempFile("hive-topn-", ".spill"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE));
  }

  static boolean holds(Run run) {
    return run instanceof SpilledRun;
  }

  long length() {
    return length;
  }

  void append(Slice block) throws IOException {
    ByteBuffer framed = ByteBuffer.allocate(Integer.BYTES + block.length());
    framed.putInt(block.length()).put(block.bytes(), block.from(), block.length());
    for (ByteBuffer left = ByteBuffer.wrap(framed.array()); left.hasRemaining(); ) {
      length += channel.write(left, length);
    }
  }

  /** The blocks from there to what is now the end, of which there must be one. */
  Run runFrom(long start) throws IOException {
    SpilledRun run = new SpilledRun(start, length);
    run.readBlock();
    return run;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private final class SpilledRun extends Run {
    private long position;
    private final long end;

    SpilledRun(long start, long end) {
      position = start;
      this.end = end;
    }

    @Override
    boolean advance() throws IOException {
      if (super.advance()) {
        return true;
      }
      boolean hasBlock = position < end;
      if (hasBlock) {
        readBlock();
      }
      return hasBlock;
    }

    void readBlock() throws IOException {
      enter(read(read(Integer.BYTES).getInt(0)).array());
    }

    private ByteBuffer read(int bytes) throws IOException {
      ByteBuffer buffer = ByteBuffer.allocate(bytes);
      while (buffer.hasRemaining()) {
        if (channel.read(buffer, position + buffer.position()) < 0) {
          throw new EOFException("hive-topn's spill file has been cut short");
        }
      }
      position += bytes;
      return buffer;
    }
  }
}
