/**
 * Internal. A sink's cutoffs inside the ORC reader, which then decodes the other columns only for
 * rows that can survive. Imports {@code exec} and ORC.
 */
package io.hivetopn.scan;
