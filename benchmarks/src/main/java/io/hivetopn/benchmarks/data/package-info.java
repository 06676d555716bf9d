/** The benchmark's tables: the same generated rows in ORC and in Parquet, kept between runs. */
package io.hivetopn.benchmarks.data;
