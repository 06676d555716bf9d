/**
 * Vectorizes a map vertex that Hive left in row mode for {@code max_by} or a struct's {@code max}.
 * This comes before all other planning, which then sees the vectorized vertex.
 */
package io.hivetopn.plan.vector;
