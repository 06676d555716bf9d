package io.hivetopn.benchmarks.meter;

import io.hivetopn.sandbox.QuickLocalFileSystem;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Local files with the latency of an object store, but not its limit on bandwidth. */
public final class SlowFileSystem extends QuickLocalFileSystem.Raw {
  private static final Duration LATENCY = Duration.ofMillis(20);

  @Override
  public URI getUri() {
    return URI.create(Meter.SLOW_SCHEME + ":///");
  }

  @Override
  public String getScheme() {
    return Meter.SLOW_SCHEME;
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return new Meter(getConf(), LATENCY).open(file, super.open(file, bufferSize));
  }

  @Override
  public FileStatus[] listStatus(Path directory) throws IOException {
    new Meter(getConf(), LATENCY).list(directory);
    return super.listStatus(directory);
  }
}
