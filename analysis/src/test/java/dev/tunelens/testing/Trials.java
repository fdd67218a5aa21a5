package dev.tunelens.testing;

import dev.tunelens.internal.analyses.impact.Impact;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** A search over made-up functions, whose true effects are known. */
public final class Trials {
  public static final Field LOSS =
      Field.metric("loss", Unit.NONE, Better.LOW).asQuality().asHeadline();

  private final RunsBuilder runs = new RunsBuilder();

  /** So many runs with x1, x2 and so on uniform in [0, 1], and a loss that may add noise. */
  public static Trials uniform(int count, int parameters, long seed, Loss loss) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Trials trials = new Trials();
    for (int i = 0; i < count; i++) {
      double[] x = random.doubles(parameters).toArray();
      int row = trials.add(loss.at(x, random));
      for (int j = 0; j < parameters; j++) {
        trials.set(row, "x" + (j + 1), x[j]);
      }
    }
    return trials;
  }

  /** A function of the parameters. */
  public interface Loss {
    double at(double[] x, Random random);
  }

  /** Ishigami's function with a = 7 and b = 0.1, on the first three parameters. */
  public static double ishigami(double[] unit) {
    double[] x = DoubleStream.of(unit).map(u -> Math.PI * (2 * u - 1)).toArray();
    return Math.sin(x[0]) * (1 + 0.1 * Math.pow(x[2], 4)) + 7 * Math.pow(Math.sin(x[1]), 2);
  }

  /** Adds a finished run with these settings, given as name, value, name, value. */
  public int add(double loss, Object... settings) {
    int row = add(Status.FINISHED, settings);
    runs.set(row, LOSS, loss);
    return row;
  }

  /** Adds a run with no results. */
  public int add(String status, Object... settings) {
    int row = runs.add(status);
    for (int i = 0; i < settings.length; i += 2) {
      set(row, settings[i].toString(), settings[i + 1]);
    }
    return row;
  }

  /** Sets a parameter; those named spark.* are the platform's. */
  public void set(int row, String name, Object value) {
    Layer layer = name.startsWith("spark.") ? Layer.PLATFORM : Layer.HYPER;
    runs.set(row, Field.parameter(name, layer), value.toString());
  }

  public RunsBuilder builder() {
    return runs;
  }

  public AnalysisInput input() {
    return new AnalysisInput(runs.build(), AnalysisOptions.DEFAULT);
  }

  public Findings impact() {
    return Impact.of(input(), List.of());
  }

  /** The row of a table that is about a parameter. */
  public static Row row(ResultTable table, String parameter) {
    return table.rows().stream()
        .filter(row -> row.is(Impacts.PARAMETER, parameter))
        .findFirst()
        .orElseThrow();
  }

  /** The parameters that have the verdict "effect", in the table's order. */
  public static List<String> effects(ResultTable table) {
    return table.rows().stream()
        .filter(Verdict.EFFECT::of)
        .map(row -> row.text(Impacts.PARAMETER))
        .toList();
  }

  /** The text of the takeaway with this code; empty if there is none. */
  public static String said(Findings findings, String code) {
    return findings.takeaways().stream()
        .filter(takeaway -> takeaway.code().name().equals(code))
        .map(CitedTakeaway::text)
        .collect(Collectors.joining(" "));
  }

  public static List<String> noted(Findings findings) {
    return findings.notes().stream().map(NoteEntry::code).toList();
  }
}
