/**
 * What statistics say about a part of a table, in the sink's own order: whether it can hold a row
 * of the answer, and how many good rows it is sure to hold. Knows no file format.
 *
 * <pre>
 * a format's statistics ──> Range, for each key ──ZoneKeys──> Zone ──Zones──> a cutoff, an order
 * </pre>
 */
package io.hivetopn.scan.zone;
