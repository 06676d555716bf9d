/** The cases, the contenders that run them, and the check that their answers agree. */
package io.hivetopn.benchmarks.query;
