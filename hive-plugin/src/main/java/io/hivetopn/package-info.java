/**
 * The hook and its settings. {@link io.hivetopn.TopNHook} and the functions in {@code
 * io.hivetopn.udf} are the jar's only interface: every other public class is internal.
 */
package io.hivetopn;
