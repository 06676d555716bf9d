/**
 * SQL functions, which need no hook. The four public classes are all that a user names.
 *
 * <p>{@code EachTopK}, {@code ArrayTopN} and {@code WindowShell} travel inside a plan, and so obey
 * the rule of {@link io.hivetopn.shell}: each names no other class of ours, and loads its
 * implementation by a name that must not change.
 */
package io.hivetopn.udf;
