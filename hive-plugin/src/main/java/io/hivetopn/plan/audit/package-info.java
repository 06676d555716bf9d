/**
 * Holds the bounds that Hive has set against our proofs, and returns an edit for each that cannot
 * stay.
 */
package io.hivetopn.plan.audit;
