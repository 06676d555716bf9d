/** The {@code bin/sandbox} command. Reaches Hive only through {@link io.hivetopn.sandbox}. */
package io.hivetopn.sandbox.cli;
