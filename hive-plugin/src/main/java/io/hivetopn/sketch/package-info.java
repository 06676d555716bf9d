/**
 * What a first pass learns of all groups, in fixed memory. Imports only {@code store}, and nothing
 * of Hive or Hadoop.
 */
package io.hivetopn.sketch;
