/**
 * What the features share in a task: their specs, their memory, their counters, and the back-off.
 */
package io.hivetopn.task;
