/** A warehouse's nightly jobs, which the tests check and the benchmarks time. */
package io.hivetopn.sandbox.jobs;
