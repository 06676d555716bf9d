package io.hivetopn.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.KryoSerializable;
import org.apache.hive.com.esotericsoftware.kryo.io.Input;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;

/**
 * Internal. The children of a vertex's first operator, and so the first thing of ours that an LLAP
 * daemon reads in a plan.
 *
 * <p>A daemon without the jar can only say which class it is unable to find, hence the name. One
 * with another build would misread our specs, and is stopped here.
 */
public final class ThisDaemonLacksHiveTopn_InstallTheJarThereOrSet_topn_llap_enabled_false
    extends ArrayList<Operator<?>> implements KryoSerializable {
  private static final long serialVersionUID = 1L;

  private static String ownChecksum = "";

  /** That of the jar that made the plan. */
  private String checksum = "";

  /** For Kryo. */
  private ThisDaemonLacksHiveTopn_InstallTheJarThereOrSet_topn_llap_enabled_false() {}

  public ThisDaemonLacksHiveTopn_InstallTheJarThereOrSet_topn_llap_enabled_false(
      List<Operator<?>> children, String checksum) {
    super(children);
    this.checksum = checksum;
  }

  /** Of the jar that holds this class. Builds can differ and have one version number. */
  public static synchronized String ownChecksum() {
    if (ownChecksum.isEmpty()) {
      try (InputStream jar = location().openStream()) {
        ownChecksum = DigestUtils.sha256Hex(jar);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return ownChecksum;
  }

  private static URL location() {
    return ThisDaemonLacksHiveTopn_InstallTheJarThereOrSet_topn_llap_enabled_false.class
        .getProtectionDomain()
        .getCodeSource()
        .getLocation();
  }

  @Override
  public void write(Kryo kryo, Output out) {
    out.writeString(checksum);
    out.writeInt(size());
    forEach(child -> kryo.writeClassAndObject(out, child));
  }

  @Override
  public void read(Kryo kryo, Input in) {
    checksum = in.readString();
    if (LlapProxy.isDaemon() && !checksum.equals(ownChecksum())) {
      throw new IllegalStateException(
          "hive-topn: this LLAP daemon has another build of the jar, "
              + location()
              + ", than the session. Give both the same file, or SET topn.llap.enabled=false.");
    }
    for (int left = in.readInt(); left > 0; left--) {
      add((Operator<?>) kryo.readClassAndObject(in));
    }
  }
}
