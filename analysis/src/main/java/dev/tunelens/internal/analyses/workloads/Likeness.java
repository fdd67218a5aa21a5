package dev.tunelens.internal.analyses.workloads;

import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.stat.StatUtils;

/** Workloads are alike as far as their losses over the shared configurations correlate. */
final class Likeness {
  /** From this mean correlation, a family joins its nearest. */
  private static final double FAMILY = 0.7;

  /** Correlations over fewer configurations say nothing. */
  static final int FEWEST_CONFIGURATIONS = 5;

  private static final int MOST_TESTED = 100;
  private static final int SHUFFLES = 999;

  private final List<Group> groups;

  /** Each workload's losses, centred and of length 1; NaN if they are all equal. */
  private final List<RealVector> profiles;

  /** A workload's family, from 1, and the one most like it; empty text and NaN if none is. */
  record NearestWorkload(String metric, int family, String name, double similarity) {}

  /**
   * The mean correlation of workloads that share a value of a context column, and of the others.
   */
  record ContextLikeness(
      String metric, String column, double within, double between, double adjustedP) {
    Verdict verdict() {
      return adjustedP <= 0.05 ? Verdict.EFFECT : Verdict.NOISE;
    }
  }

  Likeness(List<Group> groups, List<Losses> losses, boolean ratio) {
    this.groups = groups;
    this.profiles =
        losses.stream()
            .map(
                own ->
                    new ArrayRealVector(
                            StatUtils.normalize(
                                DoubleStream.of(own.overall)
                                    .map(loss -> ratio ? Math.log1p(loss) : loss)
                                    .toArray()))
                        .mapDivide(Math.sqrt(own.overall.length - 1)))
            .toList();
  }

  private double of(int a, int b) {
    return profiles.get(a).dotProduct(profiles.get(b));
  }

  void nearest(TableBuilder<NearestWorkload> table, String metric) {
    int[] nearest = new int[groups.size()];
    int[] family = families();
    for (int a = 0; a < nearest.length; a++) {
      nearest[a] = -1;
      double most = -2;
      for (int b = 0; b < nearest.length; b++) {
        double own = of(a, b);
        if (a != b && own > most) {
          most = own;
          nearest[a] = b;
        }
      }
    }
    List<Integer> families = IntStream.of(family).distinct().boxed().toList();
    for (int a = 0; a < nearest.length; a++) {
      String name = nearest[a] < 0 ? "" : Workloads.name(groups.get(nearest[a]));
      double similarity = nearest[a] < 0 ? Double.NaN : of(a, nearest[a]);
      table.add(
          groups.get(a).key(),
          new NearestWorkload(metric, families.indexOf(family[a]) + 1, name, similarity));
    }
  }

  /** Each workload starts alone, and families join their nearest until none is close. */
  private int[] families() {
    int[] family = IntStream.range(0, groups.size()).toArray();
    for (int[] before = {}; !Arrays.equals(before, family); ) {
      before = family.clone();
      Map<Integer, RealVector> centres = new TreeMap<>();
      IntStream.of(family).distinct().forEach(one -> centres.put(one, centre(family, one)));
      centres.forEach(
          (one, centre) -> {
            int nearest = one;
            double most = FAMILY;
            for (Map.Entry<Integer, RealVector> other : centres.entrySet()) {
              double own = centre.dotProduct(other.getValue());
              if (!other.getKey().equals(one) && own > most) {
                most = own;
                nearest = other.getKey();
              }
            }
            int from = family[one];
            int to = family[nearest];
            // Either may have grown in this round, and a chain of neighbours is no family.
            double alike = centre(family, from).dotProduct(centre(family, to));
            if (alike > FAMILY && isMoreThanChance(alike)) {
              Arrays.setAll(family, at -> family[at] == from ? to : family[at]);
            }
          });
    }
    return family;
  }

  /** A family's mean profile. The product of two is the mean correlation of their members. */
  private RealVector centre(int[] family, int wanted) {
    List<RealVector> own =
        IntStream.range(0, family.length)
            .filter(at -> family[at] == wanted)
            .mapToObj(profiles::get)
            .toList();
    return own.stream().reduce(RealVector::add).orElseThrow().mapDivide(own.size());
  }

  /** Tests each context column by shuffling its values among the workloads. */
  void kinship(TableBuilder<ContextLikeness> table, String metric, long seed) {
    int stride = 1 + (groups.size() - 1) / MOST_TESTED;
    int[] some =
        IntStream.range(0, groups.size())
            .filter(at -> at % stride == 0 && !profiles.get(at).isNaN())
            .toArray();
    double[][] alike =
        IntStream.of(some)
            .mapToObj(a -> IntStream.of(some).mapToDouble(b -> of(a, b)).toArray())
            .toArray(double[][]::new);
    Map<String, List<String>> columns = new LinkedHashMap<>();
    for (String column : groups.get(0).key().keySet()) {
      List<String> values =
          IntStream.of(some).mapToObj(at -> groups.get(at).key().getOrDefault(column, "")).toList();
      long distinct = values.stream().distinct().count();
      if (distinct > 1 && 3 * distinct <= 2L * values.size()) {
        columns.put(column, values);
      }
    }
    columns.forEach(
        (column, values) -> {
          List<Integer> codes = new ArrayList<>(values.stream().map(values::indexOf).toList());
          double within = mean(alike, codes, true);
          double between = mean(alike, codes, false);
          Random random = new Random(seed);
          int asHigh = 1;
          for (int i = 0; i < SHUFFLES; i++) {
            Collections.shuffle(codes, random);
            asHigh += mean(alike, codes, true) >= within - Noise.ROUNDING ? 1 : 0;
          }
          double p = Math.min(1, columns.size() * asHigh / (SHUFFLES + 1.0));
          table.add(Map.of(), new ContextLikeness(metric, column, within, between, p));
        });
  }

  private static double mean(double[][] alike, List<Integer> codes, boolean same) {
    double sum = 0;
    int pairs = 0;
    for (int a = 0; a < alike.length; a++) {
      for (int b = 0; b < a; b++) {
        if (codes.get(a).equals(codes.get(b)) == same) {
          sum += alike[a][b];
          pairs++;
        }
      }
    }
    return sum / pairs;
  }

  /** A nearest workload is the best of many. */
  private boolean isMoreThanChance(double correlation) {
    int df = profiles.get(0).getDimension() - 2;
    double squared = Math.min(correlation * correlation, 1 - Noise.ROUNDING);
    return PValues.ofF(df * squared / (1 - squared), 1, df)
            / 2
            * groups.size()
            * (groups.size() - 1)
            / 2
        <= 0.05;
  }
}
