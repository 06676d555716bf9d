package io.hivetopn;

import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;

/** The entry point: {@code SET hive.semantic.analyzer.hook=io.hivetopn.TopNHook}. */
public final class TopNHook extends AbstractSemanticAnalyzerHook {}
