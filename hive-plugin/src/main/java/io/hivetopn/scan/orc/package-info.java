/**
 * Internal. The cutoff inside the ORC reader, which then decodes the other columns only for rows
 * that can survive. Imports {@code spec}, {@code cutoff}, {@code key}, {@code store}, {@code
 * compat} and ORC.
 */
package io.hivetopn.scan.orc;
