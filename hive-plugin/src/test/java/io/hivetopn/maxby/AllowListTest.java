package io.hivetopn.maxby;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.plan.graph.Expressions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds every call that the list admits, of all of Hive's functions, against row mode. */
class AllowListTest {
  private static final List<ExprNodeDesc> ADMITTED = new ArrayList<>();

  @BeforeAll
  static void sweepTheRegistry() throws SemanticException {
    List<List<ExprNodeDesc>> argumentLists = argumentLists();
    Set<Object> swept = new HashSet<>();
    for (String name : new TreeSet<>(FunctionRegistry.getFunctionNames())) {
      FunctionInfo function = FunctionRegistry.getFunctionInfo(name);
      if (!function.isGenericUDF() || !swept.add(function.getFunctionClass())) {
        continue;
      }
      GenericUDF udf = function.getGenericUDF();
      String listed = Uses.nameOf(udf) + "(";
      if (AllowList.EXPRESSIONS.stream().anyMatch(use -> use.startsWith(listed))) {
        for (List<ExprNodeDesc> arguments : argumentLists) {
          // Asking the list is far cheaper than having Hive check the call.
          if (isAdmitted(
              new ExprNodeGenericFuncDesc(TypeInfoFactory.voidTypeInfo, udf, arguments))) {
            call(name, arguments).ifPresent(ADMITTED::add);
          }
        }
      }
    }
    for (Operand operand : Operand.ALL) {
      for (int i = 0; i < operand.values.size(); i++) {
        if (isAdmitted(operand.constant(i))) {
          ADMITTED.add(operand.constant(i));
        }
      }
    }
  }

  @Test
  void everyEntryIsExercised() {
    Uses exercised = new Uses();
    ADMITTED.forEach(exercised::addExpression);
    assertThat(exercised.names).containsExactlyInAnyOrderElementsOf(AllowList.EXPRESSIONS);
  }

  @Test
  void whatIsAdmittedGivesTheRowsOfRowMode() {
    assertThat(differences(ADMITTED)).isEmpty();
  }

  /** Where scratch columns are used again, and a filter works on what another has left. */
  @Test
  void soDoesItWhenNested() {
    Random random = new Random(1);
    Map<TypeInfo, Map<String, List<ExprNodeDesc>>> calls = new HashMap<>();
    for (ExprNodeDesc call : ADMITTED) {
      if (Expressions.isComputed(call)) {
        calls
            .computeIfAbsent(call.getTypeInfo(), type -> new TreeMap<>())
            .computeIfAbsent(
                ((ExprNodeGenericFuncDesc) call).getFuncText(), name -> new ArrayList<>())
            .add(call);
      }
    }
    List<ExprNodeDesc> nested = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      TypeInfo type =
          TypeInfoFactory.getPrimitiveTypeInfo(
              asList("boolean", "boolean", "int", "bigint").get(i % 4));
      nested.add(nest(anyOf(calls.get(type), random), 3, calls, random));
    }
    assertThat(nested).allMatch(AllowListTest::isAdmitted);
    assertThat(differences(nested)).isEmpty();
  }

  @Test
  void theComparisonFindsWhatTheListLeavesOut() {
    ExprNodeDesc month = new ExprNodeConstantDesc("MM");
    List<Optional<ExprNodeDesc>> faulty =
        asList(
            call("trunc", asList(column("date"), month)),
            call(">", asList(column("double"), new ExprNodeConstantDesc(1.5))),
            call("*", asList(column("int"), column("int")))
                .flatMap(square -> call(">", asList(square, new ExprNodeConstantDesc(0)))));
    for (Optional<ExprNodeDesc> call : faulty) {
      assertThat(isAdmitted(call.get())).isFalse();
      assertThat(differences(asList(call.get()))).singleElement().asString().contains(" gives ");
    }
  }

  /** Each type alone and beside each other, as a column and as each of its constants. */
  private static List<List<ExprNodeDesc>> argumentLists() {
    List<List<ExprNodeDesc>> lists = new ArrayList<>();
    for (Operand first : Operand.ALL) {
      ExprNodeDesc column = first.column(0);
      lists.add(asList(column));
      lists.add(asList(column, column));
      lists.add(asList(column, first.column(1), Operand.ALL.get(0).column(1)));
      for (Operand second : Operand.ALL) {
        lists.add(asList(column, second.column(1)));
        lists.add(asList(second.constant(1), column));
        for (int i = 0; i < second.values.size(); i++) {
          ExprNodeDesc constant = second.constant(i);
          ExprNodeDesc next = second.constant(i + 1);
          lists.add(asList(column, constant));
          lists.add(asList(column, constant, next, second.constant(i + 3)));
          lists.add(asList(new ExprNodeConstantDesc(false), column, constant, next));
          lists.add(asList(new ExprNodeConstantDesc(true), column, constant, next));
        }
      }
    }
    return lists;
  }

  /** Replaces most columns by calls of the same type. */
  private static ExprNodeDesc nest(
      ExprNodeDesc call,
      int depth,
      Map<TypeInfo, Map<String, List<ExprNodeDesc>>> calls,
      Random random) {
    return Objects.requireNonNull(
        Expressions.replaceColumns(
            call,
            column ->
                depth == 0 || !calls.containsKey(column.getTypeInfo()) || random.nextInt(5) == 0
                    ? column
                    : nest(
                        anyOf(calls.get(column.getTypeInfo()), random), depth - 1, calls, random)));
  }

  /** Each function is as likely as another, but for AND and OR, which nest the most. */
  private static ExprNodeDesc anyOf(Map<String, List<ExprNodeDesc>> byName, Random random) {
    List<String> names = new ArrayList<>(byName.keySet());
    if (names.contains("and") && random.nextBoolean()) {
      names = asList("and", "or");
    }
    List<ExprNodeDesc> calls = byName.get(names.get(random.nextInt(names.size())));
    return calls.get(random.nextInt(calls.size()));
  }

  /** The shortest, and at most one for each set of uses. */
  private static Collection<String> differences(List<ExprNodeDesc> expressions) {
    Random random = new Random(1);
    Map<String, String> found = new TreeMap<>();
    for (ExprNodeDesc expression : expressions) {
      String uses = usesOf(expression).toString();
      new BothModes(expression, random)
          .difference()
          .ifPresent(how -> found.putIfAbsent(uses, uses + " " + how + "\n"));
    }
    return found.values().stream()
        .sorted(Comparator.comparing(String::length))
        .limit(20)
        .collect(toList());
  }

  /** Empty if Hive rejects the arguments. */
  private static Optional<ExprNodeDesc> call(String name, List<ExprNodeDesc> arguments) {
    try {
      GenericUDF udf = FunctionRegistry.getFunctionInfo(name).getGenericUDF();
      return Optional.of(
          ExprNodeGenericFuncDesc.newInstance(udf, name, new ArrayList<>(arguments)));
    } catch (SemanticException rejected) {
      return Optional.empty();
    }
  }

  private static ExprNodeDesc column(String type) {
    return Operand.ALL.stream()
        .filter(each -> each.type.getTypeName().equals(type))
        .findFirst()
        .get()
        .column(0);
  }

  private static boolean isAdmitted(ExprNodeDesc expression) {
    Set<String> uses = usesOf(expression);
    return uses.stream().allMatch(AllowList::has);
  }

  private static Set<String> usesOf(ExprNodeDesc expression) {
    Uses uses = new Uses();
    uses.addExpression(expression);
    return uses.names;
  }
}
