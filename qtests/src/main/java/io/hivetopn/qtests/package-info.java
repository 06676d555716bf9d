/**
 * Runs {@code .q} files and judges their answers. Reaches Hive only through {@link
 * io.hivetopn.sandbox.Session}.
 */
package io.hivetopn.qtests;
