/**
 * Reads less of a table, with a package beneath for each file format. A scan gets a {@link
 * io.hivetopn.scan.ScanSpec} from the planner and its cutoffs from the registry, and knows nothing
 * of the sink.
 *
 * <pre>
 * before the tasks   SplitChoice     proves a cutoff, drops splits, and puts the best first
 *                        │ ZonedSplit
 * in a task          SkippingReader  tests its split, and reads the Parts that Rounds picks
 * </pre>
 */
package io.hivetopn.scan;
