package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.Dataset;
import io.hivetopn.client.Result;
import java.sql.SQLException;

/** What runs a contender's queries. */
interface Engine {
  /** The time in the result is that of the query alone, from its text to its last row. */
  Result run(Query query, Input input, Dataset dataset) throws SQLException;
}
