/**
 * Internal. Holds the bounds that Hive has set against our proofs, and returns an edit for each
 * that cannot stay. Imports {@code rewrite} and what that does.
 */
package io.hivetopn.plan.audit;
