package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Options;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.model.interconnect.InterconnectLogs;
import dev.tunelens.internal.model.interconnect.LinkMatrix;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tests and link matrices, and what a user chose about their analysis. */
public final class InterconnectOptions extends Options<InterconnectOptions> {
  /** GB/s of one NVLink each way, from NVIDIA's data sheets. */
  private static final Map<String, Double> SPEEDS =
      Map.of(
          "P100", 20.0, "V100", 25.0, "A100", 25.0, "A800", 25.0, "H100", 25.0, "H200", 25.0, "A40",
          14.0625, "A6000", 14.0625);

  public final InterconnectLogs logs;

  /** The GPUs to consider, in order; none for all. */
  public List<Integer> gpus = List.of();

  /** switch or direct; empty to infer it. */
  public String fabric = "";

  /** Bytes a second, each way; NaN if not given. */
  public double linkSpeed = Double.NaN;

  public InterconnectOptions(InterconnectLogs logs) {
    this.logs = logs;
  }

  /** The name, if it is that of a fabric. */
  public static String fabricNamed(String name) {
    List<String> names = List.of(Machine.SWITCH, Machine.DIRECT);
    if (!names.contains(name)) {
      throw NearMatches.unknown("fabric", name, names);
    }
    return name;
  }

  /** GB/s of one link of a model that the user names. */
  public static double knownSpeed(String model) {
    require(
        !Double.isNaN(speedOf(model)),
        "The link speed of %s is not known. Give --link-speed, or one of %s."
            .formatted(
                Words.quote(model), Words.either(new TreeSet<>(SPEEDS.keySet()), SPEEDS.size())));
    return speedOf(model);
  }

  /** Whether anything was said about the GPUs or their links. */
  boolean describesWiring() {
    return !gpus.isEmpty() || !fabric.isEmpty() || !Double.isNaN(linkSpeed);
  }

  /** The speed that the user gave, or else that of a model such as A100-SXM4-40GB, or else NaN. */
  double linkSpeed(String model) {
    return Double.isNaN(linkSpeed) ? speedOf(model) * 1e9 : linkSpeed;
  }

  private static double speedOf(String model) {
    return Stream.of(model.toUpperCase(Locale.ROOT).split("[^A-Z0-9]+", -1))
        .mapToDouble(word -> SPEEDS.getOrDefault(word, Double.NaN))
        .filter(Double::isFinite)
        .findFirst()
        .orElse(Double.NaN);
  }

  /** One for each different wiring. */
  List<Machine> machines() {
    Map<List<List<String>>, List<LinkMatrix>> alike =
        logs.matrices().stream()
            .collect(
                Collectors.groupingBy(LinkMatrix::cells, LinkedHashMap::new, Collectors.toList()));
    return alike.values().stream()
        .map(
            same ->
                new Machine(
                    Words.list(same.stream().map(LinkMatrix::name).toList(), 1),
                    same.get(0),
                    fabric))
        .toList();
  }

  Provenance provenance(Map<String, Object> more) {
    Map<String, Object> options = new TreeMap<>(more);
    if (!gpus.isEmpty()) {
      options.put("gpus", gpus);
    }
    if (!fabric.isEmpty()) {
      options.put("fabric", fabric);
    }
    if (!Double.isNaN(linkSpeed)) {
      options.put("link_speed", linkSpeed);
    }
    return new Provenance(logs.origins(), options, seed);
  }
}
