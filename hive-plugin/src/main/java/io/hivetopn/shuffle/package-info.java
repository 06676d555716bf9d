/**
 * Sends the rows of a window or a {@code GROUP BY} through the shuffle in sorted blocks. Tez's cost
 * is mostly for each record, so this gains even where no row can be dropped. {@link
 * io.hivetopn.shuffle.BlockShuffle} is the rule.
 *
 * <pre>
 * map task   Hive's sink ──&gt; RunWriter: sorts a buffer, cuts it into blocks ──&gt; Hive's sorted edge
 * reducer    RunMerger: the blocks' rows in order ──&gt; Ranks ──&gt; Batches or SingleRows ──&gt; Hive
 * </pre>
 *
 * <p>A row's key and value have the very bytes that Hive would send, and go to the same reducer. So
 * senders and reducer need not be in one mode.
 */
package io.hivetopn.shuffle;
