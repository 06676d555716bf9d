/** Skips partitions and files on MapReduce, where Hive combines files into splits. */
package io.hivetopn.scan.combine;
