package io.hivetopn.scan.orc;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/** Keeps one file open for many of ORC's readers, each of which would open and close it. */
final class OpenFile extends FilterFileSystem {
  private final FSDataInputStream stream;

  OpenFile(Path file, Configuration job) throws IOException {
    super(file.getFileSystem(job));
    stream = fs.open(file);
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) {
    return new FSDataInputStream(stream) {
      @Override
      public void close() {}
    };
  }

  /** Only the file. The file system is shared. */
  @Override
  public void close() throws IOException {
    stream.close();
  }
}
