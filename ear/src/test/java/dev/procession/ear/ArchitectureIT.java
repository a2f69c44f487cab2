package dev.procession.ear;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.procession.bench.rig.Rig;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of docs/architecture.md, over the classes of every module. */
class ArchitectureIT {
  /** Each may use those before it. */
  private static final List<String> SUBJECTS =
      List.of(
          "store",
          "node",
          "user",
          "log",
          "catalog",
          "analysis",
          "delivery",
          "monitor",
          "work",
          "intake",
          "operations");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(
              Stream.of(
                      "api",
                      "engine",
                      "parquet",
                      "sql",
                      "ejb",
                      "web",
                      "clients/cli",
                      "clients/bench",
                      "clients/emitter",
                      "clients/flowable",
                      "clients/camunda")
                  .map(module -> Rig.inCheckout(module + "/target/classes/dev"))
                  .toList());

  @ParameterizedTest
  @ValueSource(strings = {"dev.procession.(**)", "dev.procession.(*).(*).."})
  void noPackageIsInACycle(String packages) {
    slices().matching(packages).should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theServerHasJustTheseSubjectsAndEachUsesOnlyThoseBeforeIt() {
    assertThat(CLASSES.getPackage("dev.procession.ejb").getSubpackages())
        .map(JavaPackage::getRelativeName)
        .containsExactlyInAnyOrderElementsOf(SUBJECTS);
    String[] packages =
        SUBJECTS.stream().map("dev.procession.ejb.%s.."::formatted).toArray(String[]::new);
    for (int i = 0; i < packages.length; i++) {
      noClasses()
          .that()
          .resideInAPackage(packages[i])
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(Arrays.copyOfRange(packages, i + 1, packages.length))
          .check(CLASSES);
    }
  }

  @Test
  void theServerReadsTheTimeOfDayOnlyFromItsClock() {
    noClasses()
        .that()
        .resideInAPackage("dev.procession.ejb..")
        .and()
        .doNotImplement(Clock.class)
        .should()
        .accessTargetWhere(
            target(nameMatching("now|currentTimeMillis|system|systemUTC"))
                .and(target(owner(resideInAPackage("java..")))))
        .check(CLASSES);
  }

  @Test
  void theEngineKnowsNeitherJakartaNorSqlAndPagesRunNoQuery() {
    noClasses()
        .that()
        .resideInAPackage("dev.procession.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("jakarta..", "java.sql..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("dev.procession.web..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Database.class, Sql.class)
        .check(CLASSES);
  }

  @Test
  void noTwoClassesHaveTheSameName() {
    assertThat(CLASSES)
        .filteredOn(JavaClass::isTopLevelClass)
        .map(JavaClass::getSimpleName)
        .filteredOn(name -> !name.equals("package-info"))
        .doesNotHaveDuplicates();
  }
}
