/**
 * Internal. The bound, the store that holds each partition's best rows, and its cutoffs. Imports
 * nothing of Hive or Hadoop.
 */
package io.hivetopn.core;
