/**
 * Internal. The cutoff inside a table's reader, with a package beneath for each file format. A
 * reader gets a {@link io.hivetopn.spec.ScanSpec} from the planner and its cutoffs from the
 * registry, and knows nothing of the sink.
 */
package io.hivetopn.scan;
