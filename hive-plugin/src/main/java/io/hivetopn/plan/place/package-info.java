/**
 * Internal. Decides where a proved bound can be put to use: in a sink or a filter, in the reader
 * before it, and from task to task. Returns edits. Imports {@code rewrite} and what that does.
 */
package io.hivetopn.plan.place;
