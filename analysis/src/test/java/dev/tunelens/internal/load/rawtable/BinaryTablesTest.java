package dev.tunelens.internal.load.rawtable;

import static dev.tunelens.testing.TableFiles.named;
import static dev.tunelens.testing.TableFiles.note;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Study;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BinaryTablesTest {
  private static final String HEADER =
      row(
          3,
          text("A3", "model"),
          text("B3", "lr"),
          text("C3", "loss"),
          text("D3", "time"),
          text("E3", "started"));

  @TempDir Path folder;

  private static byte[] parquet(String name) throws IOException {
    try (InputStream in =
        BinaryTablesTest.class.getResourceAsStream("/parquet/" + name + ".parquet")) {
      return in.readAllBytes();
    }
  }

  private static String text(String place, String text) {
    return "<c r='%s' t='inlineStr'><is><t>%s</t></is></c>".formatted(place, text);
  }

  private static String number(String place, int style, double value) {
    return "<c r='%s' s='%s'><v>%s</v></c>".formatted(place, style, value);
  }

  private static String row(int number, String... cells) {
    return "<row r='%s'>%s</row>".formatted(number, String.join("", cells));
  }

  private static String data(String... rows) {
    return "<sheetData>" + String.join("", rows) + "</sheetData>";
  }

  /** Style 1 shows a time, and style 2 a date. */
  private static byte[] workbook(String... sheets) throws IOException {
    Map<String, String> parts = new LinkedHashMap<>();
    String list = "";
    String relations = "";
    for (int i = 1; i <= sheets.length; i++) {
      list += "<sheet name='s%s' sheetId='%<s' r:id='rId%<s'/>".formatted(i);
      relations += "<Relationship Id='rId%s' Target='worksheets/sheet%<s.xml'/>".formatted(i);
      parts.put(
          "xl/worksheets/sheet%s.xml".formatted(i), "<worksheet>" + sheets[i - 1] + "</worksheet>");
    }
    String type =
        "<Override PartName='/xl/%s.xml' ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml'/>";
    parts.put(
        "[Content_Types].xml",
        "<Types>"
            + type.formatted("workbook", "sheet.main")
            + type.formatted("styles", "styles")
            + "</Types>");
    parts.put(
        "xl/workbook.xml",
        "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets>"
            + list
            + "</sheets></workbook>");
    parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>");
    parts.put(
        "xl/styles.xml",
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='[h]:mm:ss'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='22'/></cellXfs></styleSheet>");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().replace('\'', '"').getBytes(StandardCharsets.UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private Study read(byte[] bytes) {
    return Study.read(new TableFiles(folder).write("runs", bytes));
  }

  @Test
  void parquetKeepsItsTypesAcrossRowGroups() throws IOException {
    for (String name : List.of("snappy", "zstd-v2")) {
      Study study = read(parquet(name));
      assertThat(values(study, "optimizer")).containsExactly("sgd", "adam", "", "sgd");
      assertThat(values(study, "lr")).containsExactly("0.1", "0.01", "1e-5", "0.1");
      assertThat(values(study, "hidden")).containsExactly("[64,32]", "[128]", "", "[8,8]");
      assertThat(values(study, "bias")).containsExactly("true", "false", "true", "");
      assertThat(values(study, "decay")).containsExactly("0.25", "0.5", "0.75", "0.25");
      assertThat(values(study, "duration")).containsExactly("1.5", "61", "0.25", "7200");
      assertThat(values(study, "loss")).containsExactly("0.5", "0.25", "", "0.125");
      assertThat(values(study, "started")).endsWith("2024-03-01T12:03:00Z");
    }
  }

  @Test
  void aSheetIsReadBelowItsTitleWithSavedResultsAndMergedCells() throws IOException {
    String runs =
        data(
            row(1, text("A1", "Tuning")),
            HEADER,
            row(
                4,
                text("A4", "mlp"),
                number("B4", 0, 0.1),
                "<c r='C4'><f>1/0</f><v>0.5</v></c>",
                number("D4", 1, 1.5),
                number("E4", 2, 45352.5)),
            row(
                5,
                number("B5", 0, 0.2),
                "<c r='C5'><f>1+1</f></c>",
                number("D5", 1, 0.25),
                number("E5", 2, 45353)));
    Study study =
        read(
            workbook(
                data(row(1, text("A1", "Notes"))),
                runs + "<mergeCells><mergeCell ref='A4:A5'/></mergeCells>"));
    assertThat(values(study, "model")).containsExactly("mlp", "mlp");
    assertThat(values(study, "loss")).containsExactly("0.5", "");
    assertThat(values(study, "time")).containsExactly("129600", "21600");
    assertThat(values(study, "started")).startsWith("2024-03-01T12:00:00Z");
    assertThat(note(study, "formula-unsaved")).contains("sheet s2", "C5");
  }

  @Test
  void sheetsWithTheSameColumnsAreReadAndOthersAreNamed() throws IOException {
    String rows =
        row(4, text("A4", "a"), number("B4", 0, 1), number("C4", 0, 2))
            + row(5, text("A5", "b"), number("B5", 0, 2), number("C5", 0, 3));
    String header = row(3, text("A3", "model"), text("B3", "lr"), text("C3", "loss"));
    Study study =
        read(
            workbook(
                data(header, rows),
                data(header, rows.replace(">2.0<", ">5.0<")),
                data(header.replace("loss", "cost"), rows)));
    assertThat(values(study, "sheet")).containsExactly("s1", "s1", "s2", "s2");
    assertThat(note(study, "sheet-skipped")).contains("sheet s3");
    Study best =
        read(
            workbook(
                data(header, rows), data(header, rows.substring(0, rows.indexOf("</row>") + 6))));
    assertThat(values(best, "model")).containsExactly("a", "b");
    assertThat(named(best, "parameter")).doesNotContain("sheet");
  }

  @Test
  void eachBrokenFileGetsOneWarningAndTheOthersAreRead() throws IOException {
    TableFiles files = new TableFiles(folder);
    Path sound = files.write("sound.csv", "lr,loss\n1,2\n");
    byte[] parquet = parquet("snappy");
    byte[] flipped = parquet.clone();
    flipped[40] ^= 1;
    byte[] encrypted = parquet.clone();
    encrypted[encrypted.length - 1] = 'E';
    Map.of(
            files.write("cut.parquet", Arrays.copyOf(parquet, 500)), "cut short",
            files.write("flipped.parquet", flipped), "checksum",
            files.write("secret.parquet", encrypted), "encrypted",
            files.write("cut.xlsx", Arrays.copyOf(workbook(data(HEADER)), 300)), "cut short",
            files.write(
                    "secret.xlsx", new byte[] {(byte) 0xd0, (byte) 0xcf, 0x11, (byte) 0xe0, 0, 0}),
                "encrypted",
            files.write("large.xlsx", workbook(" ".repeat(17 << 20))),
                "inflates to more than 16 MB")
        .forEach(
            (file, cause) -> {
              Study study = Study.read(file, sound);
              assertThat(values(study, "loss")).containsExactly("2");
              assertThat(Rows.codes(study.notes())).containsOnlyOnce("file-skipped");
              assertThat(note(study, "file-skipped")).contains(file.toString(), cause);
            });
  }

  @Test
  void pandassFilesHoldWhatItsCsvDoes() {
    Path tables = SharedData.path("corpus/stores/tables");
    Study csv = Study.read(tables.resolve("trials.csv"));
    for (String name : List.of("trials.snappy.parquet", "trials.zstd.parquet", "trials.xlsx")) {
      Study study = Study.read(tables.resolve(name));
      assertThat(named(study, "parameter")).isEqualTo(named(csv, "parameter"));
      for (String column : List.of("penalty", "status", "duration")) {
        assertThat(values(study, column)).as(name).isEqualTo(values(csv, column));
      }
    }
  }
}
