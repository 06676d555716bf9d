package io.hivetopn.store;

import java.io.IOException;

/** Where a store sends its rows, in no particular order. The arrays are the receiver's to keep. */
public interface RowReceiver {
  void receive(byte[] key, byte[] value, int hash) throws IOException;
}
