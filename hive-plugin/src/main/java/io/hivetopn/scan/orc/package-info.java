/**
 * ORC's statistics, and a reader that skips its stripes and row groups, and decodes the other
 * columns only for rows whose keys can survive. Imports {@code scan}, what that imports, and ORC.
 */
package io.hivetopn.scan.orc;
