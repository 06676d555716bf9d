package io.hivetopn.compat;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.orc.Reader;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.RecordReader;

/** Hive's vectorized reader over an ORC file that is open already, which Hive keeps to itself. */
public final class OrcReaders {
  private static final String CLASS =
      "org.apache.hadoop.hive.ql.io.orc.VectorizedOrcInputFormat$VectorizedOrcRecordReader";

  /** As {@link Linkage} names it. */
  static final String CONSTRUCTOR =
      CLASS.replace('.', '/')
          + ".<init>:(Lorg/apache/hadoop/hive/ql/io/orc/Reader;"
          + "Lorg/apache/hadoop/conf/Configuration;Lorg/apache/hadoop/mapred/FileSplit;)V";

  private OrcReaders() {}

  @SuppressWarnings("unchecked") // That class implements it.
  public static RecordReader<NullWritable, ?> vectorized(
      Reader file, Configuration job, FileSplit split) throws IOException {
    try {
      Constructor<?> constructor =
          Class.forName(CLASS)
              .getDeclaredConstructor(Reader.class, Configuration.class, FileSplit.class);
      constructor.setAccessible(true);
      return (RecordReader<NullWritable, ?>) constructor.newInstance(file, job, split);
    } catch (InvocationTargetException e) {
      throw new IOException("Cannot read " + split, e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(CLASS, e);
    }
  }
}
