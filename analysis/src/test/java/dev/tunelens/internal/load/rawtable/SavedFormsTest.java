package dev.tunelens.internal.load.rawtable;

import static dev.tunelens.testing.TableFiles.note;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import dev.tunelens.testing.TraceTree;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table gives the same runs however it was saved. */
class SavedFormsTest {
  private static final String CLEAN = "model,lr,loss\ncafé,0.125,1234.5\nb,0.25,\nb,0.5,0.75\n";
  private static final String RUNS =
      "model,lr,status,loss\ncafé,0.125,finished,1234.5\nb,0.25,failed,\nb,0.5,finished,0.75\n";
  private static final String LINES =
      """
      {"model": "café", "lr": 0.125, "loss": 1234.5}
      {"model": "b", "lr": 0.25, "loss": NaN}
      {"model": "b", "lr": 0.5, "loss": 0.75}
      """;

  private TableFiles files;

  @BeforeEach
  void folder(@TempDir Path folder) {
    files = new TableFiles(folder);
  }

  static Stream<String> forms() {
    String array = "[" + LINES.replace("}\n", "},\n") + "]";
    return Stream.of(
        CLEAN,
        RUNS,
        CLEAN.strip(),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace(',', ';').replace('.', ','),
        CLEAN.replace(',', ';').replace('.', ',').replace("1234", "1.234"),
        CLEAN.replaceAll("(\\d+)\\.(\\d+)", "\"$1,$2\""),
        CLEAN.replace("1234.5", "\"1,234.5\""),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",\n", ",NA\n"),
        CLEAN.replace(",\n", ",None\n"),
        "\ufeff" + CLEAN,
        "#" + CLEAN,
        "sep=,\n" + CLEAN,
        "My results,,\nRuns,3,\n\n" + CLEAN,
        "# one, two, three\n" + CLEAN + "# the end\n",
        CLEAN + "Total,,1235.25\n",
        CLEAN.replace("\nb,0.5", "\nmodel,lr,loss\nb,0.5"),
        "model,lr,loss\n1,café,0.125,1234.5\n2,b,0.25,\n3,b,0.5,0.75\n",
        LINES,
        array,
        "// runs\n" + array,
        "{\"title\": \"x\", \"runs\": " + array + "}",
        LINES.replace("{\"model", "{\"params\": {\"model").replace(", \"loss", "}, \"loss"),
        "{\"model\": [\"café\", \"b\", \"b\"], \"lr\": [0.125, 0.25, 0.5], \"loss\": [1234.5, null, 0.75]}",
        "{\"columns\": [\"model\", \"lr\", \"loss\"], \"data\": [[\"café\", 0.125, 1234.5], [\"b\", 0.25, null], [\"b\", 0.5, 0.75]]}");
  }

  @ParameterizedTest
  @MethodSource("forms")
  void everyFormInEveryEncodingGivesTheSameRuns(String text) {
    List<byte[]> encodings = new ArrayList<>(List.of(TraceTree.gzip(text)));
    for (String charset : List.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252")) {
      encodings.add(
          (charset.equals("UTF-8") ? text : text.replace("\ufeff", ""))
              .getBytes(Charset.forName(charset)));
    }
    for (byte[] bytes : encodings) {
      Study study = Study.read(files.write("runs", bytes));
      assertThat(Rows.text(study.runs(), "csv")).isEqualTo(RUNS);
      assertThat(study.notes()).noneMatch(note -> note.severity().equals("warning"));
    }
  }

  @Test
  void layerSizesAreNotDecimals() {
    Study study =
        files.read("hidden,pair,loss\n\"128,256\",\"64,32\",0.5\n\"256,512\",\"8,4\",0.25\n");
    assertThat(values(study, "hidden")).containsExactly("128,256", "256,512");
    assertThat(values(study, "pair")).containsExactly("64,32", "8,4");
  }

  @Test
  void anAmbiguousNumberIsRefused() {
    assertThatThrownBy(() -> files.read("k;time\n1;1,234\n2;5,678\n"))
        .hasMessageContaining("line 2: time '1,234' is ambiguous");
  }

  @Test
  void aRowOfUnitsJoinsTheHeader() {
    assertThat(values(files.read("k,time\n,ms\n1,5\n2,6\n"), "time (ms)"))
        .containsExactly("5", "6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "k,loss/1,2/3/4,5/ | rows-skipped | line 3 | 2",
        "k,loss,note/1,2,a/3,4,\"b/5,6,c/ | file-cut | quote | 1",
        "{\"k\":1,\"loss\":2}/{\"k\":/{\"k\":3,\"loss\":4}/ | rows-skipped | line 2 | 2",
        "[{\"k\":1,\"loss\":2},/{\"k\":3,\"loss\":4},/{\"k\" | file-cut | line 3 | 2"
      })
  void damageIsNamedAndTheRestIsRead(String text, String code, String place, int runs) {
    Study study = files.read(text.replace('/', '\n'));
    assertThat(note(study, code)).contains(place);
    assertThat(values(study, "k")).hasSize(runs);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2\n3,4\n",
        "adam,0.1,0.9\nsgd,0.2,0.8\n",
        "Just some words.\n",
        "{\"Event\":\"SparkListenerNothing\"}\n"
      })
  void whatIsNoTableIsRefused(String text) {
    assertThatThrownBy(() -> files.read(text)).isInstanceOf(TraceException.class);
  }

  private static String wide(int columns) {
    return IntStream.range(0, columns)
            .mapToObj(i -> "setting_" + i)
            .collect(Collectors.joining(","))
        + "\n"
        + "1,".repeat(columns - 1)
        + "1\n";
  }

  @Test
  void whatIsBeyondALimitIsRefused() {
    String cell = "x".repeat((1 << 20) + 1);
    Map<String, String> limits =
        Map.of(
            wide(10_001),
            "10,000 columns",
            wide(20_000),
            "10,000 columns",
            "k,loss\n" + "1,2\n".repeat(1_000_001),
            "1,000,000 runs",
            "k,loss\n1,2\n" + cell + ",2\n",
            "1 MB",
            "k,loss\n1,2\n" + cell.repeat(17) + ",2\n",
            "1 MB",
            "[{\"k\": \"" + cell + "\"}]",
            "1 MB",
            "{\"k\":".repeat(201) + "1" + "}".repeat(201),
            "200 deep");
    limits.forEach(
        (text, limit) ->
            assertThatThrownBy(() -> files.read(text))
                .isInstanceOf(TraceException.class)
                .hasMessageContaining(limit));
  }

  @Test
  void whatIsAtALimitIsRead() {
    assertThat(Rows.of(files.read(wide(10_000)).describe())).hasSize(10_001);
    assertThat(values(files.read("k,loss\n" + "x".repeat(1 << 20) + ",2\n"), "loss"))
        .containsExactly("2");
  }

  @Test
  void aSparseTableKeepsEachCellInItsRow() {
    Study study =
        files.read(
            IntStream.range(0, 40)
                .mapToObj(
                    i ->
                        "{\"half\": "
                            + i / 20
                            + ", \"p"
                            + i
                            + "\": \"v\", \"loss "
                            + i
                            + "\": "
                            + i
                            + "}\n")
                .collect(Collectors.joining()));
    Study later = study.where("half", 1);
    assertThat(values(later, "p23").indexOf("v")).isEqualTo(3);
    assertThat(values(later, "loss 23")).containsOnly("", "23").element(3).isEqualTo("23");
  }

  @Test
  void aWideTableIsNotSplitAtItsDecimalCommas() {
    String dotted =
        "a,b,c,d,e,f,g,h,i,j,loss\n"
            + "0.5,".repeat(10)
            + "0.25\n"
            + "0.75,".repeat(10)
            + "0.125\n"
            + "0.25,".repeat(10)
            + "0.5\n";
    assertThat(Rows.of(files.read(dotted.replace(',', ';').replace('.', ',')).runs()))
        .isEqualTo(Rows.of(files.read(dotted).runs()));
  }
}
