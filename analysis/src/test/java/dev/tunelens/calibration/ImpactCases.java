package dev.tunelens.calibration;

import dev.tunelens.Study;
import dev.tunelens.testing.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Each trial ranks a sweep in which no parameter matters, and one in which one has an impact of
 * 30%.
 */
final class ImpactCases {
  private static final double IMPACT = 0.3;

  private ImpactCases() {}

  static List<Case> all() {
    List<Case> all = new ArrayList<>();
    for (Plan plan : Plan.values()) {
      all.add(of("clean, " + plan.label, List.of(plan), EnumSet.noneOf(Mess.class)));
    }
    for (Mess mess : Mess.values()) {
      Set<Mess> alone = EnumSet.of(mess);
      plans(alone)
          .forEach(plan -> all.add(of(mess.label + ", " + plan.label, List.of(plan), alone)));
    }
    for (Mess first : Mess.values()) {
      for (Mess second : EnumSet.range(first, Mess.ADAPTIVE)) {
        Set<Mess> both = EnumSet.of(first, second);
        if (first != second && !plans(both).isEmpty()) {
          all.add(of(first.label + " with " + second.label, plans(both), both));
        }
      }
    }
    return all;
  }

  /** The plans in which all of these can happen. */
  private static List<Plan> plans(Set<Mess> messes) {
    boolean seeds = messes.contains(Mess.SHARED_SEEDS) || messes.contains(Mess.ONE_SEED);
    boolean search = messes.contains(Mess.HALVING) || messes.contains(Mess.ADAPTIVE);
    boolean impossible =
        // A score does not drift, as the time of a run does.
        ((messes.contains(Mess.TIMEOUTS) || messes.contains(Mess.DRIFT))
                && messes.stream().anyMatch(Mess::needsScore))
            || messes.containsAll(List.of(Mess.SHARED_SEEDS, Mess.ONE_SEED))
            || messes.containsAll(List.of(Mess.PRUNING, Mess.HALVING));
    return Stream.of(Plan.values())
        .filter(
            plan ->
                !impossible && (!seeds || plan.repeats > 1) && (!search || plan == Plan.SCATTERED))
        .toList();
  }

  private static Case of(String name, List<Plan> plans, Set<Mess> messes) {
    return new Case(
        "impact: " + name,
        plans.contains(Plan.SCATTERED) ? 40 : 100,
        (random, folder) -> {
          Plan plan = plans.get(random.nextInt(plans.size()));
          boolean timed = messes.contains(Mess.DRIFT) || random.nextBoolean();
          Path file = folder.resolve("runs.csv");
          SimulatedSweep idle = new SimulatedSweep(plan, messes, 0, random);
          boolean alarm =
              impact(idle.write(file, timed), idle).stream()
                  .anyMatch(row -> isEffect(row) && idle.isParameter(row.get("parameter")));
          if (messes.contains(Mess.ONE_SEED)) {
            return new Outcome(alarm, null, null); // Nothing can be tested.
          }
          SimulatedSweep sweep = new SimulatedSweep(plan, messes, IMPACT, random);
          Optional<Map<String, String>> row =
              Rows.having(impact(sweep.write(file, timed), sweep), "parameter", sweep.planted())
                  .stream()
                  .findFirst();
          boolean found = row.filter(ImpactCases::isEffect).isPresent();
          // Censored runs have no true values to cover, and a confounded size is not claimed.
          boolean sized =
              !messes.contains(Mess.PRUNING)
                  && !messes.contains(Mess.TIMEOUTS)
                  && row.filter(r -> !r.get("verdict").equals("confounded")).isPresent();
          return new Outcome(alarm, found, sized ? covers(row.get()) : null);
        });
  }

  private static List<Map<String, String>> impact(Path file, SimulatedSweep sweep) {
    return Rows.of(Study.read(file.toString()).impact(sweep.metric));
  }

  private static boolean isEffect(Map<String, String> row) {
    return row.get("verdict").equals("effect");
  }

  private static boolean covers(Map<String, String> row) {
    return Rows.number(row, "impact_low") <= IMPACT && IMPACT <= Rows.number(row, "impact_high");
  }
}
