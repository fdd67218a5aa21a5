package dev.tunelens;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import dev.tunelens.internal.collect.Recording;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.testing.OnRecord;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> LAYERS =
      List.of(
          "base", "stats", "io", "model", "load", "estimate", "findings", "analyses", "collect");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/testing/"))
          .importPackages("dev.tunelens");

  private static DescribedPredicate<JavaClass> in(String module) {
    Pattern built = Pattern.compile("/" + module + "/target/|tunelens-" + module + "-");
    return DescribedPredicate.describe(
        "in " + module,
        type ->
            type.getSource()
                .filter(source -> built.matcher(source.getUri().toString()).find())
                .isPresent());
  }

  @Test
  void modulesDependOneWay() {
    noClasses()
        .that(in("analysis"))
        .should()
        .dependOnClassesThat(in("reports").or(in("cli")))
        .check(PRODUCT);
    noClasses().that(in("reports")).should().dependOnClassesThat(in("cli")).check(PRODUCT);
  }

  @Test
  void eachLayerUsesOnlyThoseBeforeIt() {
    for (int i = 0; i + 1 < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAPackage(layer(LAYERS.get(i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              LAYERS.stream().skip(i + 1).map(ArchitectureTest::layer).toArray(String[]::new))
          .check(PRODUCT);
    }
    classes()
        .that(in("analysis"))
        .should()
        .resideInAnyPackage(
            Stream.concat(
                    Stream.of("dev.tunelens", "dev.tunelens.internal"),
                    LAYERS.stream().map(ArchitectureTest::layer))
                .toArray(String[]::new))
        .check(PRODUCT);
  }

  @Test
  void anAnalysisUsesAnotherOnlyToBuildOnItsAnswer() {
    Map<String, Set<String>> buildsOn =
        Map.of(
            "compare", Set.of("search"),
            "history", Set.of("compare"),
            "queries", Set.of("stages"),
            "search", Set.of("suggest"),
            "workloads", Set.of("impact", "suggest"),
            "jobs", Set.of("cluster"),
            "replay", Set.of("cluster"));
    Map<String, Set<String>> found = new HashMap<>();
    for (JavaClass type : PRODUCT) {
      for (Dependency use : type.getDirectDependenciesFromSelf()) {
        String from = analysis(type);
        String to = analysis(use.getTargetClass());
        if (!Set.of("", "report", "paper").contains(from) && !to.isEmpty() && !to.equals(from)) {
          found.computeIfAbsent(from, any -> new HashSet<>()).add(to);
        }
      }
    }
    assertThat(found).isEqualTo(buildsOn);
  }

  private static String analysis(JavaClass type) {
    String prefix = "dev.tunelens.internal.analyses.";
    return type.getPackageName().startsWith(prefix)
        ? type.getPackageName().substring(prefix.length())
        : "";
  }

  @Test
  void analysesKnowNoFormat() {
    noClasses()
        .that()
        .resideInAnyPackage(layer("estimate"), layer("findings"), layer("analyses"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(layer("load"))
        .check(PRODUCT);
  }

  @Test
  void verbsReadAndAnalyseThroughThePublicTypes() {
    noClasses()
        .that(in("cli"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(layer("load"), "dev.tunelens.internal")
        .check(PRODUCT);
    noClasses()
        .that(in("cli"))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Findings.class, Recording.class)
        .check(PRODUCT);
  }

  @Test
  void noTwoFilesShareAName() throws IOException {
    List<String> names = new ArrayList<>();
    for (String module : List.of("analysis", "reports", "cli", "spark")) {
      try (Stream<Path> files =
          Files.walk(SharedData.checkout().resolve(module + "/src/main/java"))) {
        files
            .map(file -> file.getFileName().toString())
            .filter(name -> name.matches("[A-Z].*"))
            .forEach(names::add);
      }
    }
    assertThat(names).doesNotHaveDuplicates();
  }

  private static String layer(String name) {
    return "dev.tunelens.internal." + name + "..";
  }

  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            DescribedPredicate.alwaysTrue(),
            JavaClass.Predicates.equivalentTo(TraceException.class))
        .check(PRODUCT);
  }

  @Test
  void statisticsKnowNothingOfTables() {
    classes()
        .that()
        .resideInAPackage("..internal.stats..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "",
            "java..",
            "..internal.stats..",
            "..internal.base..",
            "dev.tunelens",
            "org.apache.commons.math3..",
            "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void reportsComputeNothing() {
    noClasses()
        .that(in("reports"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal.stats..", "org.apache.commons.math3..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that(DescribedPredicate.not(in("cli")))
        .and()
        .doNotBelongToAnyOf(Result.class)
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(PRODUCT);
  }

  @Test
  void thePublicSurfaceIsTheOneOnRecord() throws IOException {
    Set<String> surface = new TreeSet<>();
    for (JavaClass type : PRODUCT) {
      if (!type.getPackageName().contains(".internal")
          && Modifier.isPublic(type.reflect().getModifiers())) {
        surface.add(type.reflect().toGenericString());
        Stream.concat(
                Stream.of(type.reflect().getDeclaredMethods()),
                Stream.of(type.reflect().getDeclaredConstructors()))
            .filter(member -> Modifier.isPublic(member.getModifiers()))
            .forEach(member -> surface.add(member.toGenericString()));
        Stream.of(type.reflect().getFields())
            .forEach(field -> surface.add(field.toGenericString()));
      }
    }
    assertThat(surface).noneMatch(line -> line.contains(".internal."));
    OnRecord.holds("public-api.txt", surface);
  }

  @Test
  void noCodeParsesTheWordsOfAFindingOrANote() {
    Pattern words =
        Pattern.compile(
            ".*\\.(CitedTakeaway|NoteEntry|FoldedNote|Takeaway|Note|Chart)\\.(text|headline|detail|lines|message|place|caption)\\(\\)");
    Pattern parsing =
        Pattern.compile(
            "java\\.(lang\\.String\\.(contains|matches|startsWith|endsWith|split|indexOf)|util\\.regex\\.Pattern\\.matcher)\\(.*");
    assertThat(
            PRODUCT.stream()
                .flatMap(type -> type.getCodeUnits().stream())
                .filter(
                    unit ->
                        Stream.of(words, parsing)
                            .allMatch(
                                kind ->
                                    unit.getAccessesFromSelf().stream()
                                        .anyMatch(
                                            call ->
                                                kind.matcher(call.getTarget().getFullName())
                                                    .matches())))
                .map(unit -> unit.getFullName()))
        .isEmpty();
  }
}
