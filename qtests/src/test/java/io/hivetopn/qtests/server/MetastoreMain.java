package io.hivetopn.qtests.server;

import io.hivetopn.sandbox.EmbeddedHive;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;

/** A metastore for engines of other versions. The arguments are a folder and a port. */
public final class MetastoreMain {
  private MetastoreMain() {}

  public static void main(String[] args) throws Throwable {
    Map<String, String> site = new HashMap<>();
    site.put("metastore.thrift.bind.host", "127.0.0.1");
    site.put("hive.metastore.event.db.notification.api.auth", "false");
    EmbeddedHive.start(Paths.get(args[0]), site);
    HiveMetaStore.startMetaStore(
        Integer.parseInt(args[1]), HadoopThriftAuthBridge.getBridge(), new HiveConf());
  }
}
