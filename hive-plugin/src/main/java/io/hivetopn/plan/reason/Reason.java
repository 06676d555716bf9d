package io.hivetopn.plan.reason;

import java.util.Locale;

/** Every reason that {@code EXPLAIN} and the log can give. The tests demand a case for each. */
public enum Reason {
  // Why a shuffle needs all its rows.
  NO_LIMIT("no limit or filter on a rank follows"),
  SHARED("several parts of the query share these rows, and in one of them %s"),
  RANKED_DIFFERENTLY("several parts of the query share these rows, and rank them differently"),
  BEFORE_THE_LIMIT("%s comes between this shuffle and the limit or window"),
  OTHER_ORDER("this shuffle is not sorted by the keys and directions of the limit or window"),
  NOT_DETERMINISTIC("%s() is not deterministic"),
  STATEFUL("a stateful function has to see every row"),
  HUGE_LIMIT("the limit and its offset are too large to drop a row"),
  OFFSET_IN_EACH_REDUCER("each of several reducers skips the offset; ORDER BY makes it one"),
  GROUPING_SETS(
      "ROLLUP, CUBE and GROUPING SETS count each row in totals, which must come last: order by their keys NULLS LAST"),
  ORDERED_BY_AGGREGATE("the order depends on an aggregate of all the rows"),
  NULL_AGGREGATE_FIRST(
      "a group whose %s() is NULL would come first; order NULLS LAST, or leave out NULLs in WHERE"),
  LIMIT_IN_EACH_REDUCER(
      "each of several reducers applies the limit, and could return a group that some tasks have dropped; ORDER BY makes it one"),
  NO_RANK_FILTER(
      "no filter directly after the window caps its rank, dense_rank or row_number at a constant"),
  ALL_ROWS_TIE("the window has no ORDER BY, so all rows of a PARTITION BY key tie"),
  READS_TO_THE_END("%s() in the same window reads up to UNBOUNDED FOLLOWING"),
  MAY_READ_ALL("%s() in the same window may read all of its rows"),
  RANGE_FOLLOWING(
      "%s() in the same window has a RANGE n FOLLOWING frame, which can hold any number of rows"),
  READS_TOO_FAR("the window reads too far ahead to drop a row"),

  // Why our sink cannot stand in for Hive's.
  LLAP("the vertex runs in LLAP; once its daemons have this jar, SET %s=true"),
  NOT_SHIPPED("the jar would not be shipped to the cluster; use ADD JAR or hive.aux.jars.path"),
  FILLS_BUCKETS("this shuffle also arranges the rows for a bucketed or transactional table"),
  UNKNOWN_SINK("this shuffle is of a kind that the jar does not know: %s, with keys in %s"),

  // Why an aggregation or a shuffle gets no filter.
  MISREAD_SELECTION(
      "behind a filter, the vector code of Hive 3.1 can misread a NULL decimal or a complex value"),

  // Why a shuffle goes without blocks.
  SHARED_REDUCER("the reducer also sorts the rows of a join"),
  DISTINCT_AGGREGATE("the shuffle also sorts the arguments of a DISTINCT aggregate"),

  // Why Hive's window stays behind the merge of blocks.
  MORE_THAN_RANKS("it computes more than rank, dense_rank and row_number"),
  EQUAL_IN_OTHER_BYTES("keys of type %s may be equal here though their bytes differ"),
  NEEDS_WINDOWS_ROWS("%s after it is known to be right only on rows as the window gives them"),

  // Why a cutoff stays out of the reader, or in its task.
  SWITCHED_OFF("%s is set to false"),
  BEFORE_THE_SHUFFLE("%s comes between the table and this shuffle"),
  SHARED_SCAN("another part of the query reads the same rows of the table"),
  SAMPLED("the table is sampled"),
  SKIPS_LINES("the table has %s"),
  ORC_PLUGINS("%s is on, and a plugin may hide rows"),
  NO_PARTITIONS("the query reads no partition of the table"),
  NO_STATISTICS("the table is neither ORC nor Parquet"),
  OTHER_SPLITS("the splits are arranged by %s"),
  NO_PROOF(
      "%s skips only where statistics prove the cutoff: for a limit on rows, with no filter and no deletes"),
  NO_ORDER_COLUMN("the first ORDER BY key is not a column of the table"),
  NO_BOUNDS("files keep no usable bounds of %s, which is of type %s"),
  ROW_MODE("Hive sends these rows to the shuffle one by one, not in vectorized batches"),
  NOT_TEZ("the query runs on MapReduce"),
  LLAP_READS("LLAP reads the files itself"),
  NOT_ORC("the table is not all plain ORC"),
  OLD_ORC("this Hive's ORC is older than 1.8"),
  TRANSACTIONAL("the table is transactional"),
  VIRTUAL_COLUMN("the query reads a virtual column"),
  COMPLEX_COLUMN("the query reads %s, a column of a complex type"),
  COMPUTED_KEY("a PARTITION BY key or the first ORDER BY key is computed"),
  ODD_COLUMN_NAME("ORC cannot filter by a column with the name `%s`"),
  NO_STORED_KEY("no key is a column of the table's files"),
  ROWS_MAY_BE_LOST("%s lets the job go on without some of its rows"),
  USERS_FUNCTION("%s() is not one of Hive's functions, and may not be deterministic"),
  STORAGE_HANDLER("the rows of a storage handler can change while the query runs"),

  // Why an aggregation gets no first pass.
  NOT_FIRST_GROUPS("only a limit, a rank or a row_number over all groups can be bounded"),
  NOT_ONE_AGGREGATION(
      "the rows are not grouped while one table is read, by plain keys and for one shuffle"),
  UNBOUNDED_AGGREGATE(
      "the first ORDER BY key is not a count, sum or max, descending, or a min, ascending, of the table's rows"),
  UNBOUNDED_TYPE("%s of such a %s cannot be bounded"),
  NOT_LISTED_ONCE(
      "it reads only ORC, Parquet and, outside LLAP, delimited text with no header or footer"),
  COSTLY_TEXT(
      "text is read twice only from large files of short lines, with many skewed keys and no WHERE; or SET %s=true"),
  TOO_MANY_FOR_BITMAPS(
      "so many distinct counts can be bounded in at most %s rows, and Hive expects more"),
  TOO_MANY_WINNERS("it serves from 1 to %s groups"),
  NO_ESTIMATE("Hive knows no column statistics of the GROUP BY keys; %s, or SET %s=true"),
  FEW_GROUPS("Hive expects only %s groups"),
  COSTLY_SCAN("Hive expects WHERE to drop so many rows that a second scan would cost too much"),

  TOO_MANY_COUNTERS(
      "the query may come near its limit of %s counters; raise tez.counters.max in tez-site.xml"),

  // Why a vertex with max_by, or the max of a struct, stays in row mode.
  UNTESTED_IN_BATCHES("it uses %s, which is not known to give the same rows in batches"),
  ARGUMENT_NOT_A_COLUMN(
      "an argument is a constant or a stored struct, or is computed while the CBO is off"),
  LARGE_N("n is over %s, and a batch would hold that many rows of each of its groups"),
  NOT_VECTORIZABLE("Hive cannot vectorize the rest of the vertex: %s"),

  // Why a bound of Hive's goes.
  SUPERSEDED("the jar drops those rows itself"),
  WHOLE_GROUPS("ties are broken by the other GROUP BY keys, and later groups may have lost rows"),
  NO_BOUND("no bound is safe, as %s"),
  KEEPS_TOO_FEW("the query needs %s"),
  OTHER_KEYS("its keys are not those of the limit or window"),
  SPLITS_TIES("it could drop some of the rows that tie on the keys of the limit or window"),
  HASHED_GROUPS("it tells PARTITION BY keys apart only by their hash"),
  UNREAD_GROUP_KEY("when vectorized, it misreads a computed or decimal PARTITION BY key"),
  NARROW_KEY("when vectorized, it compares %s before that is cut or rounded to its type, %s"),
  KEY_ALTERED_LATER("the shuffle computes or converts a key again, and may get another value"),
  COMPLEX_KEY("it fails on a key of a complex type"),
  TEXT_TIES("it compares bytes, while a rank finds invalid UTF-8 tied with its replacement"),
  ZERO_TIES("it and the reducer can disagree on whether 0.0 and -0.0 are equal"),
  NO_SUCH_FILTER("no filter on the rank stops there"),
  OVERFLOW("with its offset it overflows, and Hive would return no row");

  private final String format;

  Reason(String format) {
    this.format = format;
  }

  /** The sentence, with a detail for each of its gaps. */
  public String text(Object... details) {
    return String.format(Locale.ROOT, format, details);
  }
}
