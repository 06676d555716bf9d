/** One class that stands in for Tez's own, by coming earlier on the class path. */
package org.apache.tez.dag.app.launcher;
