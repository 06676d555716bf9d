/**
 * How a key column is ordered, compared and serialized, always exactly as Hive's sink would have
 * it. A new key type is a subclass of {@link io.hivetopn.key.KeyColumn} and a case in {@link
 * io.hivetopn.key.KeySpec}. Imports {@code store}, {@code compat} and Hive.
 */
package io.hivetopn.key;
