/**
 * Finds the groups that can be first by a count or a sum, in a scan before the query's own. {@link
 * io.hivetopn.firstpass.FirstPassRule} is the rule. In the tasks, {@code FirstPass} sketches rows,
 * {@code SketchMerger} adds the sketches up, and {@code CandidateFilter} drops the other groups.
 */
package io.hivetopn.firstpass;
