package io.hivetopn.benchmarks.meter;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;

/** Counts for the whole JVM, as Hadoop makes its file systems itself. */
public final class Meter {
  /** The scheme under which each request for a local file takes 20 ms. */
  public static final String SLOW_SCHEME = "slow";

  private static final String FOLDER = "benchmark.metered.folder";
  private static final AtomicLong BYTES = new AtomicLong();
  private static final AtomicLong OPENS = new AtomicLong();
  private static final AtomicLong REQUESTS = new AtomicLong();

  private final String folder;
  private final Duration latency;

  Meter(Configuration conf, Duration latency) {
    folder = conf.get(FOLDER, "/");
    this.latency = latency;
  }

  /** Hadoop's settings for counting what is read beneath a folder. */
  public static Map<String, String> settingsFor(java.nio.file.Path folder) {
    return Map.of(
        FOLDER,
        folder.toAbsolutePath().normalize().toString(),
        "fs.file.impl",
        MeteredFileSystem.class.getName(),
        "fs." + SLOW_SCHEME + ".impl",
        SlowFileSystem.class.getName());
  }

  /** The counts since the last call. */
  public static Reads take() {
    return new Reads(BYTES.getAndSet(0), OPENS.getAndSet(0), REQUESTS.getAndSet(0));
  }

  void list(Path directory) throws IOException {
    if (isWatched(directory)) {
      request();
    }
  }

  FSDataInputStream open(Path file, FSDataInputStream stream) throws IOException {
    if (!isWatched(file)) {
      return stream;
    }
    OPENS.incrementAndGet();
    request();
    return new FSDataInputStream(new Counted(stream));
  }

  private boolean isWatched(Path path) {
    return path.toUri().getPath().startsWith(folder);
  }

  private void request() throws IOException {
    REQUESTS.incrementAndGet();
    try {
      Thread.sleep(latency.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private final class Counted extends FSInputStream {
    private final FSDataInputStream stream;
    private long endOfLastRead = -1;

    Counted(FSDataInputStream stream) {
      this.stream = stream;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int from, int length) throws IOException {
      long position = stream.getPos();
      return count(position, stream.read(buffer, from, length));
    }

    @Override
    public int read(long position, byte[] buffer, int from, int length) throws IOException {
      return count(position, stream.read(position, buffer, from, length));
    }

    private int count(long position, int read) throws IOException {
      if (read > 0) {
        if (position != endOfLastRead) {
          request();
        }
        endOfLastRead = position + read;
        BYTES.addAndGet(read);
      }
      return read;
    }

    @Override
    public void seek(long position) throws IOException {
      stream.seek(position);
    }

    @Override
    public long getPos() throws IOException {
      return stream.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }
}
