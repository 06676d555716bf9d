/** Internal. All that differs between Hive versions. Imports Hive, and nothing of ours. */
package io.hivetopn.compat;
