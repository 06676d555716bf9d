package io.hivetopn;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which way imports point, and that a shell stands alone. */
class ArchitectureTest {
  private static final String ROOT = "io.hivetopn";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  private static final String FEATURES = "sink filter scan firstpass maxby shuffle";
  private static final String SHARED = "plan task cutoff key store sketch shell compat";

  /** By the folder beneath the root, whose own name is empty. */
  private static final ImmutableMap<String, String> IMPORTS =
      ImmutableMap.<String, String>builder()
          .put("", FEATURES + " plan task compat")
          .put("sink", SHARED + " shuffle")
          .put("shuffle", SHARED)
          .put("filter", SHARED)
          .put("scan", SHARED)
          .put("firstpass", SHARED)
          .put("maxby", SHARED + " udf")
          .put("udf", "task key shell compat")
          .put("plan", "task cutoff key store shell compat")
          .put("task", "cutoff shell")
          .put("cutoff", "key store")
          .put("key", "store compat")
          .put("sketch", "store")
          .put("store", "")
          .put("shell", "")
          .put("compat", "")
          .build();

  @Test
  void aFolderImportsOnlyWhatItMay() {
    for (JavaClass type : CLASSES) {
      String own = folderOf(type);
      assertThat(IMPORTS).containsKey(own);
      assertThat(oursNamedBy(type))
          .as(type.getName())
          .extracting(ArchitectureTest::folderOf)
          .isSubsetOf((own + " " + IMPORTS.get(own)).split(" ", -1));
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

  @Test
  void whatTravelsInAPlanNamesNoOtherClassOfOurs() {
    List<JavaClass> shells = new ArrayList<>(CLASSES.that(resideInAPackage(ROOT + ".shell")));
    Stream.of("EachTopK", "ArrayTopN")
        .forEach(function -> shells.add(CLASSES.get(ROOT + ".udf." + function)));

    assertThat(shells)
        .allSatisfy(shell -> assertThat(oursNamedBy(shell)).isSubsetOf(singletonList(shell)));
  }

  private static List<JavaClass> oursNamedBy(JavaClass type) {
    return type.getDirectDependenciesFromSelf().stream()
        .map(Dependency::getTargetClass)
        .map(JavaClass::getBaseComponentType)
        .filter(target -> target.getPackageName().startsWith(ROOT))
        .distinct()
        .collect(toList());
  }

  private static String folderOf(JavaClass type) {
    return type.getPackageName().replaceFirst(ROOT + "\\.?([^.]*).*", "$1");
  }
}
