package io.hivetopn.qtests;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.hivetopn.client.Mode;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;

/** Hooks that run before or after the jar's, to give it plans that SQL alone does not. */
public final class PlanTampering {
  private PlanTampering() {}

  /** Spoils the last sink, in a field that a native vector sink does not read. */
  public static final class Sabotage extends OnVertices {
    @Override
    void change(List<BaseWork> vertices) {
      List<ReduceSinkDesc> sinks = sinksOf(vertices);
      sinks.get(sinks.size() - 1).setNumDistributionKeys(99);
    }
  }

  /** Makes Hive's vectorizer fail the next time that it runs. */
  public static final class SpoiledVectorizer extends AbstractSemanticAnalyzerHook {
    @Override
    public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> tasks) {
      context.getConf().set("hive.test.vectorized.execution.enabled.override", "unheard of");
    }
  }

  public static final class TwoReducers extends OnVertices {
    @Override
    void change(List<BaseWork> vertices) {
      vertices.stream()
          .filter(ReduceWork.class::isInstance)
          .forEach(reducer -> ((ReduceWork) reducer).setNumReduceTasks(2));
    }
  }

  public static final class TaggedReducers extends OnVertices {
    @Override
    void change(List<BaseWork> vertices) {
      vertices.stream()
          .filter(ReduceWork.class::isInstance)
          .forEach(reducer -> ((ReduceWork) reducer).setNeedsTagging(true));
    }
  }

  public static final class OtherKeyFormat extends OnVertices {
    @Override
    void change(List<BaseWork> vertices) {
      sinksOf(vertices)
          .forEach(
              sink ->
                  sink.getKeySerializeInfo()
                      .getProperties()
                      .setProperty("serialization.lib", "org.example.Keys"));
    }
  }

  public static final class ReversedTopNKey extends OnVertices {
    @Override
    void change(List<BaseWork> vertices) {
      vertices.stream()
          .flatMap(vertex -> vertex.getAllOperators().stream())
          .filter(operator -> operator.getConf() instanceof TopNKeyDesc)
          .forEach(operator -> ((TopNKeyDesc) operator.getConf()).setColumnSortOrder("-"));
    }
  }

  /** Makes the jar leave one map vertex to Hive. */
  public static final class FirstVertexInLlap extends OnVertices {
    @Override
    void change(List<BaseWork> vertices) {
      vertices.stream().filter(MapWork.class::isInstance).findFirst().get().setLlapMode(true);
    }
  }

  /** Lets that plan run without a daemon. */
  public static final class NoVertexInLlap extends OnVertices {
    @Override
    void change(List<BaseWork> vertices) {
      vertices.forEach(vertex -> vertex.setLlapMode(false));
    }
  }

  /** The statement that sets these hooks, in this order. */
  public static String hooks(Object... hooks) {
    return Arrays.stream(hooks)
        .map(hook -> hook instanceof Class ? ((Class<?>) hook).getName() : hook.toString())
        .collect(joining(",", "SET " + Mode.HOOKS_SETTING + "=", ""));
  }

  abstract static class OnVertices extends AbstractSemanticAnalyzerHook {
    abstract void change(List<BaseWork> vertices);

    @Override
    public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> tasks) {
      for (Task<?> task : tasks) {
        if (task.getWork() instanceof ExplainWork) {
          postAnalyze(context, ((ExplainWork) task.getWork()).getRootTasks());
        } else if (task instanceof TezTask) {
          change(((TezTask) task).getWork().getAllWork());
        }
      }
    }

    static List<ReduceSinkDesc> sinksOf(List<BaseWork> vertices) {
      return vertices.stream()
          .flatMap(vertex -> vertex.getAllOperators().stream())
          .filter(Operator::getIsReduceSink)
          .map(sink -> (ReduceSinkDesc) sink.getConf())
          .collect(toList());
    }
  }
}
