/**
 * The best rows of each group, within a budget of memory. A <em>group</em> is a window's partition;
 * a limit has one. Imports nothing of ours, of Hive or of Hadoop.
 */
package io.hivetopn.store;
