/**
 * The {@code bin/compare} command. Reaches a server only through {@link
 * io.hivetopn.sandbox.compare.ReadOnlyConnection}.
 */
package io.hivetopn.sandbox.compare;
