/** Decides what a scan may skip. {@link io.hivetopn.scan.rule.ScanRule} is the rule. */
package io.hivetopn.scan.rule;
