/**
 * SQL functions, which need no hook. The four public classes are all that a user names.
 *
 * <p>{@code EachTopK} and {@code ArrayTopN} travel inside a plan, and so obey the rule of {@link
 * io.hivetopn.shell}: each names no other class of ours, and loads its logic by name. Users name
 * these two, so a build cannot move them, and one build's may load the logic of another. They call
 * it only as Hive would.
 */
package io.hivetopn.udf;
