package dev.tunelens.internal.load.rawtable;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Study;
import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Every row of a table becomes a run, or a warning counts it. */
class RowAccountingTest {
  private static final Pattern MORE = Pattern.compile("and (\\d+) more rows?");

  @Property(tries = 400, seed = "25")
  void rowsInEqualRunsOutPlusRowsNamed(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String separator = List.of(",", ";", "\t", "|").get(random.nextInt(4));
    String end = random.nextBoolean() ? "\n" : "\r\n";
    StringBuilder text =
        new StringBuilder(random.nextInt(4) == 0 ? "Results of the sweep" + end + end : "");
    text.append(String.join(separator, "model", "depth", "note", "loss")).append(end);
    List<Integer> starts = new ArrayList<>();
    // Cut after "#1", a row would be a comment.
    boolean whole = random.nextBoolean();
    int rows = 4 + random.nextInt(30);
    for (int row = 0; row < rows; row++) {
      List<String> cells =
          new ArrayList<>(
              List.of(
                  List.of("tree", whole ? "#1" : "no. 1", "größer", "mean").get(random.nextInt(4)),
                  Integer.toString(row + 1),
                  List.of("", "ok", "\"late; kept, twice\"", "\"two" + end + "lines\"")
                      .get(random.nextInt(4)),
                  random.nextInt(8) == 0 ? "" : "0." + (1000 + random.nextInt(9000))));
      int fault = row < 3 ? -1 : random.nextInt(12);
      if (fault == 0) {
        cells.addAll(List.of("7", "more"));
      } else if (fault == 1) {
        cells.remove(2);
      } else if (fault == 2) {
        text.append(random.nextBoolean() ? "" : separator.repeat(3)).append(end);
      }
      starts.add(text.length());
      text.append(String.join(separator, cells)).append(end);
    }
    int cut = whole ? text.length() : starts.get(3) + random.nextInt(text.length() - starts.get(3));
    Path file = Files.writeString(Files.createTempFile("table", ".csv"), text.substring(0, cut));
    try {
      Study study = Study.read(file);
      long named =
          study.notes().stream()
              .filter(note -> Set.of("rows-skipped", "file-cut").contains(note.code()))
              .mapToLong(
                  note ->
                      1
                          + MORE.matcher(note.message())
                              .results()
                              .mapToLong(more -> Long.parseLong(more.group(1)))
                              .sum())
              .sum();
      assertThat(Rows.of(study.runs()).size() + named)
          .as("%s%n%s", study.notes(), text.substring(0, cut))
          .isEqualTo(starts.stream().filter(start -> start < cut).count());
    } finally {
      Files.delete(file);
    }
  }
}
