package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.stats.Hypervolume;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches with several objectives. */
class FrontTest {
  @TempDir Path folder;

  /** The losses x and 1 − √x, both raised by y. So the front lies at the least y. */
  private Study trials() {
    Random random = new Random(1);
    return new TableFiles(folder)
        .read(
            IntStream.range(0, 40)
                .mapToObj(
                    i -> {
                      double x = random.nextDouble();
                      double y = random.nextDouble();
                      return "%s,%s,%s,%s,%s,COMPLETE"
                          .formatted(i, x + y, 1 - Math.sqrt(x) + y, x, y);
                    })
                .collect(
                    Collectors.joining(
                        "\n", "number,values_loss,values_error,params_x,params_y,state\n", "\n")));
  }

  @Test
  void aHypervolumeIsTheUnionOfItsBoxes() {
    Hypervolume plane = new Hypervolume(new double[] {4, 4});
    Stream.of(new double[] {3, 1}, new double[] {3, 3}, new double[] {1, 3}, new double[] {2, 2})
        .forEach(plane::add);
    assertThat(plane.volume()).isEqualTo(6);
    assertThat(plane.front()).hasSize(3);
    // Three boxes of 2, each pair of which shares the same unit cube.
    Hypervolume space = new Hypervolume(new double[] {2, 2, 2});
    Stream.of(new double[] {0, 1, 1}, new double[] {1, 0, 1}, new double[] {1, 1, 0})
        .forEach(space::add);
    assertThat(space.volume()).isCloseTo(4, within(1e-12));
  }

  @Test
  void searchNamesTheEndsOfTheFrontThatBruteForceFinds() {
    Study study = trials();
    List<Map<String, String>> runs = Rows.of(study.runs());
    List<String> front =
        runs.stream()
            .filter(
                one ->
                    runs.stream()
                        .noneMatch(
                            other ->
                                Stream.of("loss", "error")
                                    .allMatch(
                                        metric ->
                                            Rows.number(other, metric) < Rows.number(one, metric))))
            .sorted(Comparator.comparingDouble(one -> Rows.number(one, "loss")))
            .map(one -> one.get("number"))
            .toList();
    Result search = study.search();
    assertThat(Rows.of(search.only("front")).stream().map(row -> row.get("trial")))
        .containsExactlyElementsOf(front);
    assertThat(Rows.of(search).get(0))
        .containsEntry("front", "" + front.size())
        .doesNotContainEntry("verdict", "stop");
    assertThat(search.takeaways())
        .anyMatch(
            one ->
                one.text().contains("Best loss: trial " + front.get(0) + ",")
                    && one.text()
                        .contains("Best error: trial " + front.get(front.size() - 1) + ","));
  }

  @Test
  void suggestionsSpreadAlongTheFrontAndPredictEachObjective() {
    Result suggested = trials().suggest(5);
    assertThat(suggested.table().doubleColumn("y").max()).isLessThan(0.15);
    assertThat(suggested.table().doubleColumn("x").range()).isGreaterThan(0.4);
    double x = suggested.table().doubleColumn("x").get(0);
    double y = suggested.table().doubleColumn("y").get(0);
    assertThat(suggested.table("predictions").doubleColumn("predicted").get(1))
        .isCloseTo(1 - Math.sqrt(x) + y, within(0.1));
  }
}
