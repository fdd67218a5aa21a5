package dev.tunelens.internal.load.tools;

import static dev.tunelens.testing.TableFiles.headlines;
import static dev.tunelens.testing.TableFiles.named;
import static dev.tunelens.testing.TableFiles.note;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Study;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TensorBoardTest {
  private static final String FILE = "/events.out.tfevents.1.host";

  @TempDir Path folder;

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A field of under 128 bytes. */
  private static byte[] field(int number, byte[]... parts) {
    byte[] content = join(parts);
    return join(new byte[] {(byte) (number << 3 | 2), (byte) content.length}, content);
  }

  private static byte[] text(int number, String text) {
    return field(number, text.getBytes(StandardCharsets.UTF_8));
  }

  private static byte[] real(int number, double value) {
    return buffer(9).put((byte) (number << 3 | 1)).putDouble(value).array();
  }

  private static byte[] checked(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    int sum = (int) crc.getValue();
    return join(bytes, buffer(4).putInt(((sum >>> 15) | (sum << 17)) + 0xa282ead8).array());
  }

  private static byte[] event(int step, byte[]... value) {
    byte[] event =
        join(real(1, 1e9 + step), new byte[] {2 << 3, (byte) step}, field(5, field(1, value)));
    return join(checked(buffer(8).putLong(event.length).array()), checked(event));
  }

  private static byte[] scalar(String tag, int step, float value) {
    return event(step, text(1, tag), buffer(5).put((byte) (2 << 3 | 5)).putFloat(value).array());
  }

  private static byte[] tensor(String tag, int step, float value) {
    return event(
        step,
        text(1, tag),
        field(8, new byte[] {1 << 3, 1}, field(4, buffer(4).putFloat(value).array())));
  }

  private static byte[] plugin(String tag, byte[] data) {
    return event(
        0, text(1, "_hparams_/" + tag), field(9, field(1, text(1, "hparams"), field(2, data))));
  }

  private static byte[] session(double depth) {
    return plugin(
        "session_start_info", field(3, field(1, text(1, "depth"), field(2, real(2, depth)))));
  }

  private Path write(String name, byte[]... records) {
    return new TableFiles(folder).write(name + FILE, join(records));
  }

  @Test
  void pytorchsSubfolderBelongsToTheCurvesAboveIt() {
    for (int depth : List.of(2, 4)) {
      write("run" + depth, scalar("loss", 1, 1), scalar("loss", 3, 1f / depth));
      write("run" + depth + "/1700000000.5", session(depth));
    }
    Study study = Study.read(folder);
    assertThat(values(study, "depth")).containsExactly("2", "4");
    assertThat(values(study, "loss")).containsExactly("0.5", "0.25");
    assertThat(ToolFilesTest.load(folder).curve(0, "loss").orElseThrow().time(1)).isEqualTo(3);
  }

  @Test
  void kerasSplitsNameTheirMetricsAndTheExperimentGivesRanges() {
    write(
        ".",
        plugin(
            "experiment", field(2, field(4, text(1, "depth"), field(6, real(1, 1), real(2, 8))))));
    write("a", session(2), plugin("session_end_info", field(4, new byte[] {1 << 3, 2})));
    write("b", session(4));
    write("b/train", tensor("epoch_loss", 0, 0.25f));
    write("b/validation", tensor("epoch_loss", 0, 0.5f));
    Study study = Study.read(folder);
    assertThat(headlines(study)).containsExactly("validation/epoch_loss");
    assertThat(values(study, "train/epoch_loss")).containsExactly("", "0.25");
    assertThat(values(study, "status")).containsExactly("failed", "finished");
    assertThat(ToolFilesTest.load(folder).details(1).ranges())
        .containsEntry("depth", SearchRange.ofReals(1, 8, false, 0));
  }

  @Test
  void aFolderThatWasUsedAgainHoldsSeveralRuns() {
    Path file = write("logs", session(2), scalar("loss", 0, 1), session(4), scalar("loss", 0, 3));
    assertThat(values(Study.read(file), "loss")).containsExactly("1", "3");
  }

  @Test
  void aBadChecksumOrACutLeavesOnlyThatRunOut() {
    byte[] flipped = scalar("loss", 2, 0);
    flipped[flipped.length - 6] ^= 1;
    write("a", session(1), scalar("loss", 1, 1));
    write("b", session(2), scalar("loss", 1, 1), flipped);
    write("c", session(3), scalar("loss", 1, 1), Arrays.copyOf(flipped, 20));
    Study study = Study.read(folder);
    assertThat(values(study, "status")).containsExactly("finished", "damaged", "unfinished");
    assertThat(Rows.codes(study.notes())).containsExactlyInAnyOrder("log-damaged", "file-cut");
    assertThat(note(study, "log-damaged")).contains("record 3", "checksum");
  }

  @Test
  void aTableOfRunsComesBeforeCurvesWithoutSettings() {
    write("logs/a", scalar("loss", 1, 1));
    new TableFiles(folder).write("results.csv", "lr,loss\n0.1,2\n0.2,3\n");
    assertThat(values(Study.read(folder), "loss")).containsExactly("2", "3");
  }

  @Test
  void lightningsDefaultLoggerGivesSettingsAndScalars() {
    write("version_0", scalar("hp_metric", 0, -1), scalar("val_loss", 1, 2), scalar("epoch", 1, 0));
    new TableFiles(folder).write("version_0/hparams.yaml", "lr: 0.1\n");
    Study study = Study.read(folder);
    assertThat(named(study, "parameter")).containsExactly("lr");
    assertThat(named(study, "metric")).containsExactly("val_loss");
  }

  @Test
  void aRunMayBeNamedLikeASplit() {
    write("wide", session(2), scalar("loss", 1, 0.5f));
    write("test", session(4), scalar("loss", 1, 0.25f));
    assertThat(values(Study.read(folder), "loss")).containsExactlyInAnyOrder("0.5", "0.25");
  }

  @Test
  void aRestartPurgesTheStepsThatItRepeats() {
    write("a", scalar("loss", 1, 9), scalar("loss", 2, 8), scalar("loss", 3, 7));
    byte[] start = join(real(1, 2e9), new byte[] {2 << 3, 2}, field(7, new byte[] {1 << 3, 1}));
    new TableFiles(folder)
        .write(
            "a" + FILE + "2",
            join(
                checked(buffer(8).putLong(start.length).array()),
                checked(start),
                scalar("loss", 2, 5)));
    Curve curve = ToolFilesTest.load(folder).curve(0, "loss").orElseThrow();
    assertThat(IntStream.range(0, curve.size()).mapToDouble(curve::value))
        .containsExactly(9.0, 5.0);
  }

  @Test
  void aRunWithAnEmptyEventFileIsNamed() {
    write("full", scalar("loss", 1, 0.5f));
    write("hollow");
    assertThat(TableFiles.note(Study.read(folder), "file-skipped")).contains("hollow");
  }
}
