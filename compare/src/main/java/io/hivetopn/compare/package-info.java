/**
 * The {@code bin/compare} command. Reaches a server only through {@link
 * io.hivetopn.compare.ReadOnlyConnection}.
 */
package io.hivetopn.compare;
