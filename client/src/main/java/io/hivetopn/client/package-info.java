/**
 * What {@code bin/compare}, the sandbox and the tests share: reading a script, running statements
 * in a {@link io.hivetopn.client.Session}, and showing what they cost. Starts no Hive.
 */
package io.hivetopn.client;
