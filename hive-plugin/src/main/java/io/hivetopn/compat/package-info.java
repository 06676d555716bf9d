/** Internal. All that differs between versions of Hive, Tez and Java. Imports nothing of ours. */
package io.hivetopn.compat;
