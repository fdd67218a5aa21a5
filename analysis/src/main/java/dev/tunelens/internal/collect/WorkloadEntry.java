package dev.tunelens.internal.collect;

import dev.tunelens.internal.collect.Workload.Application;
import dev.tunelens.internal.collect.Workload.Fit;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.stats.solvers.CoupledMatrix;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads one item of a sweep file's {@code workloads}. */
final class WorkloadEntry {
  private static final Pattern URI = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/.*");
  private static final AllowedValues METHODS =
      AllowedValues.oneOf(Arrays.stream(Method.values()).map(Method::name).toArray(String[]::new))
          .inAnyCase();
  private static final AllowedValues FRACTION =
      AllowedValues.number("a number between 0 and 1", x -> x > 0 && x < 1);

  private WorkloadEntry() {}

  static Workload read(YamlEntry entry, Path folder) {
    return entry.optional("application").isPresent()
        ? application(entry, folder)
        : builtIn(entry, folder);
  }

  private static Workload builtIn(YamlEntry entry, Path folder) {
    entry.allowing(List.of("method", "dataset", "data", "hyper", "application"));
    Method method = Method.valueOf(entry.required("method").text(METHODS).toUpperCase(Locale.ROOT));
    Map<String, AllowedValues> known = method.parameters();
    List<Parameter> hyper = new ArrayList<>();
    entry
        .optional("hyper")
        .map(given -> given.called(method + "'s hyper-parameters").allowing(known.keySet()))
        .map(YamlEntry::fields)
        .orElse(Map.of())
        .forEach(
            (name, field) ->
                hyper.add(field.parameter(name, known.getOrDefault(name, AllowedValues.ANY))));
    YamlEntry data = entry.required("data");
    return new Workload(
        method.library(),
        entry.required("dataset").text(AllowedValues.NAME),
        method.name(),
        method.family(),
        List.copyOf(hyper),
        new Fit(
            method,
            method == Method.BGS
                ? matrix(data, hyper)
                : data.optional("path").isPresent() ? stored(data, folder) : generated(data)));
  }

  private static DataSource matrix(YamlEntry data, List<Parameter> hyper) {
    data.allowing(List.of("rows", "diagonal", "coupling"));
    int rows = (int) data.required("rows").whole(2, 1_000_000);
    double diagonal = Double.parseDouble(data.required("diagonal").text(AllowedValues.POSITIVE));
    AllowedValues definite =
        AllowedValues.number(
            "a number above %s, so that the matrix is positive definite"
                .formatted(Level.exact(-diagonal)),
            x -> x > -diagonal);
    double coupling = Double.parseDouble(data.required("coupling").text(definite));
    List<String> sizes =
        hyper.stream()
            .filter(parameter -> parameter.name().equals("blockSize"))
            .findAny()
            .map(Parameter::levels)
            .orElse(List.of(Integer.toString(Method.SOLVER_BLOCK)));
    for (String size : sizes) {
      if (rows % Double.parseDouble(size) != 0) {
        throw data.refuse(
            "%s rows do not divide into blocks of %s. Change 'rows' or 'blockSize'."
                .formatted(rows, size));
      }
    }
    return new DataSource(
        DataSource.GENERATED,
        "",
        "",
        List.of(),
        0,
        0,
        0,
        0,
        new CoupledMatrix(rows, diagonal, coupling));
  }

  private static DataSource generated(YamlEntry data) {
    data.allowing(List.of("rows", "features", "classes", "test-fraction", "path"));
    if (data.optional("rows").isEmpty()) {
      throw data.refuse("data names no source. Give a 'path' to read, or 'rows' to generate.");
    }
    return new DataSource(
        DataSource.GENERATED,
        "",
        "label",
        List.of(),
        data.required("rows").whole(100, Long.MAX_VALUE),
        (int) data.whole("features", 2, 1_000_000, 10),
        (int) data.whole("classes", 2, 1000, 2),
        testFraction(data),
        null);
  }

  private static DataSource stored(YamlEntry data, Path folder) {
    data.allowing(List.of("path", "format", "label", "columns", "test-fraction"));
    String path = location(data.required("path"), folder);
    String name = path.toLowerCase(Locale.ROOT).replaceFirst("(\\.gz|\\.bz2|/)$", "");
    AllowedValues formats = AllowedValues.oneOf("csv", "parquet", "libsvm");
    String format = data.text("format", formats, name.substring(name.lastIndexOf('.') + 1));
    if (!formats.accepts().test(format)) {
      throw data.refuse("the path does not show its format. Add 'format: csv', parquet or libsvm.");
    }
    return new DataSource(
        format,
        path,
        data.text("label", AllowedValues.ANY, "label"),
        data.optional("columns").map(YamlEntry::texts).orElse(List.of()),
        0,
        0,
        0,
        testFraction(data),
        null);
  }

  private static double testFraction(YamlEntry data) {
    return Double.parseDouble(data.text("test-fraction", FRACTION, "0.2"));
  }

  private static Workload application(YamlEntry entry, Path folder) {
    entry.allowing(
        List.of(
            "application",
            "class",
            "arguments",
            "method",
            "dataset",
            "library",
            "family",
            "hyper"));
    List<Parameter> hyper = new ArrayList<>();
    for (YamlEntry field :
        entry.optional("hyper").map(YamlEntry::fields).orElse(Map.of()).values()) {
      if (!AllowedValues.NAME.accepts().test(field.key())) {
        throw field.refuse(
            "'%s' cannot name a hyper-parameter. Give %s."
                .formatted(field.key(), AllowedValues.NAME.description()));
      }
      hyper.add(field.parameter(field.key(), AllowedValues.ANY));
    }
    return new Workload(
        entry.text("library", AllowedValues.NAME, "Applications"),
        entry.required("dataset").text(AllowedValues.NAME),
        entry.required("method").text(AllowedValues.NAME),
        entry.text("family", AllowedValues.oneOf("clustering", "classification", "regression"), ""),
        List.copyOf(hyper),
        new Application(
            location(entry.required("application"), folder),
            entry.text(
                "class",
                AllowedValues.matching("a class name", "[\\p{L}_$][\\p{L}\\p{N}_$.]*"),
                ""),
            entry.optional("arguments").map(YamlEntry::texts).orElse(List.of())));
  }

  /** A URI is left for Spark to find. Anything else must exist now. */
  private static String location(YamlEntry entry, Path folder) {
    String text = entry.text(AllowedValues.ANY);
    if (URI.matcher(text).matches()) {
      return text;
    }
    try {
      Path path = folder.resolve(text).normalize();
      if (Files.exists(path)) {
        return path.toString();
      }
      throw entry.refuse(
          path + " does not exist. Give a path from the sweep file's folder, or a URI (hdfs://…).");
    } catch (InvalidPathException e) {
      throw entry.refuse("'" + text + "' is not a path (" + e.getReason() + "). Correct it.");
    }
  }
}
