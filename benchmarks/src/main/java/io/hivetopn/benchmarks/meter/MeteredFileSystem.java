package io.hivetopn.benchmarks.meter;

import io.hivetopn.sandbox.QuickLocalFileSystem;
import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** The sandbox's file system, with a {@link Meter}. */
public final class MeteredFileSystem extends QuickLocalFileSystem {
  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return meter().open(file, super.open(file, bufferSize));
  }

  @Override
  public FileStatus[] listStatus(Path directory) throws IOException {
    meter().list(directory);
    return super.listStatus(directory);
  }

  @Override
  public RemoteIterator<LocatedFileStatus> listLocatedStatus(Path directory) throws IOException {
    meter().list(directory);
    return super.listLocatedStatus(directory);
  }

  @Override
  public RemoteIterator<FileStatus> listStatusIterator(Path directory) throws IOException {
    meter().list(directory);
    return super.listStatusIterator(directory);
  }

  private Meter meter() {
    return new Meter(getConf(), Duration.ZERO);
  }
}
