/**
 * Where in a vertex rows can be tested against a cutoff, and what can be relied on about the scan
 * before that point.
 */
package io.hivetopn.plan.stage;
