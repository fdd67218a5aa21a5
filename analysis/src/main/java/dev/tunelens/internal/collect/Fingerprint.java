package dev.tunelens.internal.collect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tunelens.internal.collect.Workload.Application;
import dev.tunelens.internal.collect.Workload.Fit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.stats.solvers.CoupledMatrix;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.stream.Collectors;

/**
 * Tells one experiment from another by what it runs. Comments, layout, the time limit, an adaptive
 * design's budget and the place of the sweep file's folder do not count.
 */
final class Fingerprint {
  private final MessageDigest digest;

  private Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  /** The plan has no choices yet. */
  static String of(Sweep sweep, Plan plan) {
    Fingerprint print = new Fingerprint();
    print.add(sweep.cluster(), sweep.seed(), sweep.warmups(), sweep.eventLogs());
    String folder = sweep.folder().toString();
    for (Workload workload : sweep.workloads()) {
      print.add(workload.library(), workload.dataset(), workload.method(), workload.family());
      if (workload.program() instanceof Fit fit) {
        DataSource data = fit.data();
        print.add(data.format(), data.path().replace(folder, ""), data.label(), data.columns());
        print.add(data.rows(), data.features(), data.classes(), data.testFraction());
        CoupledMatrix matrix = data.matrix();
        if (matrix != null) {
          print.add(matrix.rows(), matrix.diagonal(), matrix.coupling());
        }
      } else if (workload.program() instanceof Application application) {
        print.add(application.path().replace(folder, ""), application.mainClass());
        print.add(application.arguments().toArray());
      }
    }
    for (PlannedRun run :
        plan.runs().stream().sorted(Comparator.comparingInt(PlannedRun::number)).toList()) {
      print.add(
          run.workload().name(), run.layers().key(), run.platform(), run.hyper(), run.repeat());
    }
    for (FolderPlan adaptive : plan.adaptive()) {
      Objective aim = adaptive.strategy.objective();
      print.add(adaptive.workload.name(), adaptive.strategy.layers().key());
      print.add(
          String.join(",", aim.metrics().keySet()),
          aim.metrics().values().stream().map(Better::name).collect(Collectors.joining(",")),
          aim.requirements());
      for (FolderPlan.Factor factor : adaptive.factors) {
        print.add(factor.parameter().name(), factor.hyper());
        print.add(factor.parameter().levels().toArray());
      }
    }
    return HexFormat.of().formatHex(print.digest.digest());
  }

  private void add(Object... parts) {
    for (Object part : parts) {
      digest.update((part + "\0").getBytes(UTF_8));
    }
  }
}
