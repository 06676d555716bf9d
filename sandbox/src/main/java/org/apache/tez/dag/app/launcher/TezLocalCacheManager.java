package org.apache.tez.dag.app.launcher;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.LocalResource;

/**
 * Copies nothing. Tez's class of this name copies Hive's own jar and the added ones before every
 * local task, which is most of a small query's time, although a local task loads its classes from
 * the session's class loader. No setting turns that off. Tez uses the class in local mode only.
 */
public final class TezLocalCacheManager {
  public TezLocalCacheManager(Map<String, LocalResource> resources, Configuration conf) {}

  public void localize() {}

  public void cleanup() {}
}
