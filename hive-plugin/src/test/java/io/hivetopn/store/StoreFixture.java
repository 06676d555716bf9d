package io.hivetopn.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Feeds a store rows of text, beside a model that sorts everything. */
final class StoreFixture {
  /** A row's hash is its place in the input, and so identifies it when it is sent. */
  static final class Row {
    final String group;
    final String order;
    final String value;

    Row(String group, String order, String value) {
      this.group = group;
      this.order = order;
      this.value = value;
    }

    String key() {
      return group + "/" + order;
    }

    @Override
    public String toString() {
      return key() + " with " + value.length() + " bytes";
    }
  }

  final TopNStore store;
  final List<Row> offered = new ArrayList<>();
  final List<Row> sent = new ArrayList<>();
  private final RowKey key = new RowKey();

  StoreFixture(Bound bound, long budget) {
    store = new TopNStore(bound, budget, this::receive);
  }

  /** Ends the earlier one's store, and starts with its cutoffs. */
  StoreFixture(StoreFixture earlier) throws IOException {
    store = new TopNStore(earlier.store.finishAndCarry(), this::receive);
  }

  Verdict offer(String group, String order, String value) {
    Row row = new Row(group, order, value);
    offered.add(row);
    byte[] bytes = row.key().getBytes(UTF_8);
    int orderFrom = group.length() + 1;
    key.group().setBytes(bytes, 0, group.length());
    key.setBytes(bytes, bytes.length);
    key.setOrder(orderFrom, bytes.length, Bytes.prefix(bytes, orderFrom, order.length()));
    try {
      Verdict verdict = store.offer(key, offered.size() - 1, Slice.of(value.getBytes(UTF_8)));
      if (verdict == Verdict.FORWARD) {
        sent.add(row);
      }
      return verdict;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Row> finish() throws IOException {
    store.finish();
    return sent;
  }

  private void receive(byte[] keyBytes, byte[] value, int hash) {
    Row row = offered.get(hash);
    if (!row.key().equals(new String(keyBytes, UTF_8))
        || !row.value.equals(new String(value, UTF_8))) {
      throw new AssertionError("row " + hash + " came back changed");
    }
    sent.add(row);
  }

  /** The keys of the rows that a reducer would keep, by the definitions of the SQL functions. */
  static List<String> answer(List<Row> rows, Bound bound) {
    List<String> kept = new ArrayList<>();
    for (List<Row> group : rows.stream().collect(groupingBy(r -> r.group)).values()) {
      group.sort(Comparator.comparing(r -> r.order));
      int rank = 0;
      int denseRank = 0;
      for (int i = 0; i < group.size(); i++) {
        if (i == 0 || !group.get(i).order.equals(group.get(i - 1).order)) {
          rank = i + 1;
          denseRank++;
        }
        int counted =
            bound.policy() == TiePolicy.ROWS
                ? i + 1
                : bound.policy() == TiePolicy.ROWS_WITH_TIES ? rank : denseRank;
        if (counted <= bound.k()) {
          kept.add(group.get(i).key());
        }
      }
    }
    kept.sort(null);
    return kept;
  }

  static List<String> keys(List<Row> rows) {
    return rows.stream().map(Row::key).sorted().collect(toList());
  }
}
