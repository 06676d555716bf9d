package io.hivetopn.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Blocks of bytes in pages, each named by an int. A freed block serves the next request of its size
 * class, so evicting one row for another allocates nothing. Pages are never copied, so growing has
 * no peak.
 *
 * <pre>
 * reference:   | page number from 1, 16 bits | offset / 8, 15 bits |
 * block:       | length | content ...           | padding to its size class |
 * freed block: | ~length | next freed block of the class | ...              |
 * </pre>
 */
final class Arena {
  /** No block; also what a new array is full of. */
  static final int NONE = 0;

  /** Under half of G1's smallest region, from which an array gets regions of its own. */
  static final int MAX_PAGE_BYTES = 1 << 18;

  private static final int MIN_PAGE_BYTES = 256;
  private static final int OFFSET_BITS = 15;
  private static final int MAX_PAGES = (1 << 16) - 1;
  private static final int ALIGNMENT = 8;
  private static final int HEADER = Integer.BYTES;

  /** A page's buffer, its array's header and its place in the list. */
  private static final int PAGE_OVERHEAD = 80;

  private static final ByteBuffer RELEASED = ByteBuffer.allocate(0);

  /** Sees each live block once. */
  interface Visitor {
    void visit(int block) throws IOException;
  }

  private final Budget budget;
  private final int pageBytes;

  /** A page's position is the end of its last block. */
  private final List<ByteBuffer> pages = new ArrayList<>();

  private int[] freedByClass = {};

  /** The page that new blocks are cut from. */
  private int openPage;

  private long size;

  Arena(Budget budget, int pageBytes) {
    this.budget = budget;
    this.pageBytes = pageBytes;
    pages.add(RELEASED);
  }

  /** Returns a block, or {@link #NONE} if the budget cannot pay for it. */
  int allocate(int length) {
    int blockBytes = blockBytes(length);
    int sizeClass = sizeClass(blockBytes);
    int block = sizeClass < freedByClass.length ? freedByClass[sizeClass] : NONE;
    if (block != NONE) {
      freedByClass[sizeClass] = page(block).getInt(offset(block));
    } else {
      block = cut(blockBytes);
    }
    if (block != NONE) {
      page(block).putInt(offset(block) - HEADER, length);
    }
    return block;
  }

  void free(int block) {
    int length = length(block);
    int sizeClass = sizeClass(blockBytes(length));
    if (sizeClass >= freedByClass.length) {
      freedByClass = Arrays.copyOf(freedByClass, sizeClass + 1);
    }
    page(block).putInt(offset(block) - HEADER, ~length);
    page(block).putInt(offset(block), freedByClass[sizeClass]);
    freedByClass[sizeClass] = block;
  }

  ByteBuffer page(int block) {
    return pages.get(block >>> OFFSET_BITS);
  }

  byte[] array(int block) {
    return page(block).array();
  }

  /** Where the block's content starts in its page. */
  static int offset(int block) {
    return (block & ((1 << OFFSET_BITS) - 1)) * ALIGNMENT + HEADER;
  }

  int length(int block) {
    return page(block).getInt(offset(block) - HEADER);
  }

  /**
   * Visits every live block and ends the arena. Each page goes back to the budget just before its
   * visit, so that the visitor can copy from it into another arena.
   */
  void drain(Visitor visitor) throws IOException {
    for (int number = 1; number < pages.size(); number++) {
      ByteBuffer page = pages.get(number);
      budget.release(page.capacity() + (long) PAGE_OVERHEAD);
      visitPage(number, visitor);
      pages.set(number, RELEASED);
    }
  }

  void forEach(Visitor visitor) throws IOException {
    for (int number = 1; number < pages.size(); number++) {
      visitPage(number, visitor);
    }
  }

  /** What the arena has taken from the budget. */
  long sizeInBytes() {
    return size;
  }

  /** Ends the arena, and gives its pages back to the budget. */
  void release() {
    budget.release(size);
    pages.clear();
  }

  private void visitPage(int number, Visitor visitor) throws IOException {
    ByteBuffer page = pages.get(number);
    for (int start = 0; start < page.position(); ) {
      int length = page.getInt(start);
      if (length >= 0) {
        visitor.visit(reference(number, start));
      }
      start += blockBytes(length >= 0 ? length : ~length);
    }
  }

  private int cut(int blockBytes) {
    int number = openPage;
    if (pages.get(number).remaining() < blockBytes) {
      // Pages double, so that a store of a few rows is small.
      int nextPageBytes = (int) Math.min(pageBytes, Math.max(MIN_PAGE_BYTES, size));
      boolean needsOwnPage = blockBytes > nextPageBytes / 2;
      if (!addPage(needsOwnPage ? blockBytes : nextPageBytes)) {
        return NONE;
      }
      number = pages.size() - 1;
      openPage = needsOwnPage ? openPage : number;
    }
    ByteBuffer page = pages.get(number);
    int start = page.position();
    page.position(start + blockBytes);
    return reference(number, start);
  }

  private boolean addPage(int bytes) {
    if (pages.size() > MAX_PAGES || !budget.tryReserve(bytes + (long) PAGE_OVERHEAD)) {
      return false;
    }
    size += bytes + (long) PAGE_OVERHEAD;
    pages.add(ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder()));
    return true;
  }

  private static int reference(int pageNumber, int start) {
    return (pageNumber << OFFSET_BITS) | (start / ALIGNMENT);
  }

  /** Eight sizes to each doubling waste at most an eighth of a block. */
  private static int blockBytes(int length) {
    int needed = HEADER + length;
    int step = Math.max(ALIGNMENT, Integer.highestOneBit(needed) / 8);
    return (needed + step - 1) & -step;
  }

  private static int sizeClass(int blockBytes) {
    int shift = Math.max(3, 28 - Integer.numberOfLeadingZeros(blockBytes));
    return (shift - 3) * 8 + (blockBytes >>> shift);
  }
}
