package dev.tunelens.calibration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.calibration.Calibration.Rate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The error rates that the manual promises, on studies whose truth is known. */
class CalibrationTest {
  /** With fewer, chance could explain any number of errors. */
  private static final int FEWEST_TRIALS = 6;

  @TempDir Path folder;

  @Test
  @DisabledIfSystemProperty(named = "calibration.table", matches = ".+")
  void aTwentiethOfTheTrialsAgreesWithThePromisedRates() throws IOException {
    List<Outcome> all = new ArrayList<>();
    for (Case simulated : Calibration.CASES) {
      List<Outcome> own =
          Calibration.run(simulated, Math.max(FEWEST_TRIALS, simulated.trials() / 20), folder);
      agrees(simulated.name(), own);
      all.addAll(own);
    }
    agrees("all cases", all);
  }

  private static void agrees(String name, List<Outcome> outcomes) {
    atMost(0.05, name + ": false alarms", Rate.of(outcomes, Outcome::falseAlarm));
    atMost(0.10, name + ": missed", others(Rate.of(outcomes, Outcome::found)));
    atMost(0.05, name + ": not covered", others(Rate.of(outcomes, Outcome::covered)));
  }

  private static Rate others(Rate rate) {
    return new Rate(rate.trials() - rate.hits(), rate.trials());
  }

  /** Fails if the promised rate would give so many errors in under one run of 5,000. */
  private static void atMost(double promised, String what, Rate errors) {
    BinomialDistribution chance = new BinomialDistribution(null, (int) errors.trials(), promised);
    int allowed = chance.inverseCumulativeProbability(0.9998);
    assertThat(errors.hits()).as(what).isLessThanOrEqualTo(allowed);
    assertThat(errors.trials() == 0 || allowed < errors.trials()).as(what + " can fail").isTrue();
  }

  /** For benchmarks/calibration.py. A pattern in calibration.only chooses cases by name. */
  @Test
  @EnabledIfSystemProperty(named = "calibration.table", matches = ".+")
  void everyTrialGoesIntoTheTable() throws IOException {
    Path table = Path.of(System.getProperty("calibration.table"));
    Files.writeString(table, "");
    for (Case simulated : Calibration.CASES) {
      if (simulated.name().matches(System.getProperty("calibration.only", ".*"))) {
        List<Outcome> outcomes = Calibration.run(simulated, simulated.trials(), folder);
        Files.writeString(
            table, Calibration.line(simulated.name(), outcomes), StandardOpenOption.APPEND);
      }
    }
    assertThat(table).isNotEmptyFile();
  }
}
