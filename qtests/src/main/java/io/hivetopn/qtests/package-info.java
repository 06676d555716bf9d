/**
 * Runs {@code .q} files and judges their answers, on an embedded Hive or over JDBC. Reaches Hive
 * only through {@link io.hivetopn.client.Session}.
 */
package io.hivetopn.qtests;
