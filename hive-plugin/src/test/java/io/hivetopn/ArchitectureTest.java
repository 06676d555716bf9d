package io.hivetopn;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.mapred.InputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each package may import, and what a shell of any release relies on. */
class ArchitectureTest {
  private static final String ROOT = "io.hivetopn";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  /** Beneath the root, whose own name is empty. */
  private static final ImmutableMap<String, String> IMPORTS =
      ImmutableMap.<String, String>builder()
          .put("", "plan plan.place plan.rewrite compat")
          .put("plan", "plan.vector plan.audit plan.place plan.rewrite plan.demand plan.graph")
          .put(
              "plan.vector",
              "plan.place plan.rewrite plan.demand plan.reason plan.graph shell spec key compat")
          .put("plan.audit", "plan.rewrite plan.demand plan.reason plan.graph store compat")
          .put(
              "plan.place",
              "plan.rewrite plan.demand plan.reason plan.graph spec cutoff key store compat")
          .put("plan.rewrite", "plan.graph shell spec compat")
          .put("plan.demand", "plan.reason plan.graph store compat")
          .put("plan.reason", "")
          .put("plan.graph", "compat")
          .put("shell", "")
          .put("exec", "spec sketch cutoff key store compat")
          .put("scan", "scan.zone shell spec cutoff key store compat")
          .put("scan.zone", "spec cutoff key store")
          .put("scan.orc", "scan scan.zone spec cutoff key store compat")
          .put("scan.parquet", "scan scan.zone spec cutoff key compat")
          .put("scan.combine", "scan scan.orc scan.parquet spec compat")
          .put("spec", "sketch cutoff key store")
          .put("sketch", "store")
          .put("cutoff", "key store")
          .put("key", "store compat")
          .put("store", "")
          .put("udf", "spec key compat")
          .put("compat", "")
          .build();

  @Test
  void aPackageImportsOnlyWhatItMay() {
    for (JavaClass type : CLASSES) {
      String own = packageOf(type);
      assertThat(IMPORTS).containsKey(own);
      List<String> allowed = new ArrayList<>(asList(IMPORTS.get(own).split(" ", -1)));
      allowed.remove("");
      allowed.add(own);
      assertThat(oursNamedBy(type))
          .as(type.getName())
          .extracting(ArchitectureTest::packageOf)
          .isSubsetOf(allowed);
    }
  }

  @Test
  void importsPointOneWay() {
    slices().matching(ROOT + ".(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theStoreAndTheSketchesKnowNothingOfHiveOrHadoop() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + ".store", ROOT + ".sketch")
        .should()
        .dependOnClassesThat(resideInAPackage("org.apache.."))
        .check(CLASSES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shell.TopNCombineFormat",
        "shell.TopNOrcLikeHBase",
        "shell.TopNParquetLikeHBase",
        "shell.TopNSplit",
        "shell.ThisDaemonLacksHiveTopn_InstallTheJarThereOrSet_topn_llap_enabled_false",
        "shell.TopNFilter",
        "shell.TopNSummary",
        "shell.TopNVectorAggregate",
        "shell.TopNRowSink",
        "shell.TopNVectorRowSink",
        "shell.TopNVectorObjectHashSink",
        "shell.TopNVectorUniformHashSink",
        "udf.EachTopK",
        "udf.ArrayTopN",
        "udf.WindowShell"
      })
  void aShellKeepsItsNameAndNamesNoOtherClassOfOurs(String name) {
    JavaClass shell = CLASSES.get(ROOT + "." + name);
    assertThat(oursNamedBy(shell)).isSubsetOf(singletonList(shell));
  }

  @Test
  void noShellIsMissingFromThatList() {
    assertThat(CLASSES.that(resideInAPackage(ROOT + ".shell")))
        .filteredOn(type -> !type.getSimpleName().equals("package-info"))
        .hasSize(12);
  }

  @Test
  void whatAShellLoadsByNameIsStillThere() {
    for (String pruner : asList("RowPruner", "BatchPruner")) {
      assertThat(
              CLASSES
                  .get(ROOT + ".exec." + pruner)
                  .getConstructor(Operator.class, String.class, Map.class)
                  .reflect()
                  .getModifiers())
          .matches(Modifier::isPublic);
    }
    for (String logic :
        asList(
            "RowFilter",
            "BatchFilter",
            "FirstRows",
            "CandidateFilter",
            "FirstPass",
            "SketchMerger")) {
      JavaClass loaded = CLASSES.get(ROOT + ".exec." + logic);
      assertThat(
              loaded
                  .getConstructor(Operator.class, String.class, List.class, Map.class)
                  .reflect()
                  .getModifiers())
          .matches(Modifier::isPublic);
      assertThat(
              loaded.isAssignableTo(UnaryOperator.class)
                  || (loaded.isAssignableTo(Predicate.class)
                      && loaded.isAssignableTo(Supplier.class)))
          .isTrue();
    }
    for (String format : asList("orc.OrcScan", "parquet.ParquetScan", "combine.CombinedScan")) {
      JavaClass loaded = CLASSES.get(ROOT + ".scan." + format);
      assertThat(loaded.getConstructor().reflect().getModifiers()).matches(Modifier::isPublic);
      assertThat(loaded.isAssignableTo(InputFormat.class)).isTrue();
    }
    assertThat(CLASSES.get(ROOT + ".exec.BatchPruner").isAssignableTo(UnaryOperator.class))
        .isTrue();
    assertThat(
            asList(
                "BatchEvaluator",
                "TopElements",
                "TopRowsOfGroups",
                "ByKeyEvaluator$Greatest",
                "ByKeyEvaluator$Least"))
        .allMatch(name -> CLASSES.contain(ROOT + ".udf." + name));
  }

  private static List<JavaClass> oursNamedBy(JavaClass type) {
    return type.getDirectDependenciesFromSelf().stream()
        .map(Dependency::getTargetClass)
        .map(JavaClass::getBaseComponentType)
        .filter(target -> target.getPackageName().startsWith(ROOT))
        .distinct()
        .collect(toList());
  }

  private static String packageOf(JavaClass type) {
    return type.getPackageName().substring(ROOT.length()).replaceFirst("^\\.", "");
  }
}
