/**
 * Internal. What the planner tells a task. It travels as text, because a plan may name no class of
 * ours but the shells. Imports {@code cutoff}, {@code key} and {@code store}.
 */
package io.hivetopn.spec;
