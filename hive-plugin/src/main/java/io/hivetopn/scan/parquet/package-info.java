/**
 * Parquet's statistics, and a reader that skips its row groups and pages. Imports {@code scan},
 * what that imports, and Parquet.
 */
package io.hivetopn.scan.parquet;
