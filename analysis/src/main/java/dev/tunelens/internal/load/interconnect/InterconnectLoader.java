package dev.tunelens.internal.load.interconnect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.ShortLines;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.Loader;
import dev.tunelens.internal.model.interconnect.CollectiveTest;
import dev.tunelens.internal.model.interconnect.InterconnectLogs;
import dev.tunelens.internal.model.interconnect.LinkMatrix;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads nccl-tests logs and link matrices. One file may hold several of each. */
public final class InterconnectLoader implements Loader<InterconnectLogs> {
  private static final String TESTS = "nccl-tests";
  private static final String MATRIX = "nvidia-smi-topo";
  private static final int FILES_JUDGED = 7;
  private static final Pattern README =
      Pattern.compile("(?i)(.*[/\\\\])?(readme|licen[cs]e)[^/\\\\]*");

  /** The files of other kinds of input, which need not be opened to be told apart. */
  private static final Pattern DATA =
      Pattern.compile("(?i).*\\.(csv|tsv|jsonl?|parquet|xlsx|db|ya?ml|zstd?|lz4|snappy)(\\.gz)?");

  @Override
  public List<String> formats() {
    return List.of(TESTS, MATRIX);
  }

  /** Whether the file, or most of a sample of the folder's files, holds a test or a matrix. */
  @Override
  public boolean recognizes(Input input) {
    List<Source> files = files(input).stream().filter(file -> file.size() > 0).toList();
    int judged = Math.min(files.size(), FILES_JUDGED);
    int others = 0;
    for (int i = 0; i < judged && 2 * others < judged; i++) {
      others += isKnown(files.get((int) ((long) i * files.size() / judged))) ? 0 : 1;
    }
    return 2 * others < judged;
  }

  private static List<Source> files(Input input) {
    return input.files().stream()
        .filter(file -> !input.isFolder() || !README.matcher(file.name()).matches())
        .toList();
  }

  private static boolean isKnown(Source file) {
    if (DATA.matcher(file.name()).matches()) {
      return false;
    }
    try {
      String head = Decoding.text(file.head());
      return Stream.of("GPU0", "busbw", "nThread").anyMatch(head::contains)
          && head.lines()
              .map(line -> TerminalLine.of(0, line))
              .anyMatch(line -> NcclReader.recognizes(line) || MatrixReader.recognizes(line));
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public InterconnectLogs read(List<Input> inputs, @Nullable String format) {
    if (format != null && !hasFormat(format)) {
      throw NearMatches.unknown("format of interconnect logs", format, formats());
    }
    InterconnectLogs logs =
        new InterconnectLogs(
            new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    boolean several = inputs.stream().mapToInt(input -> files(input).size()).sum() > 1;
    Set<Object> seen = new HashSet<>();
    for (Input input : inputs) {
      logs.notes().addAll(input.notes());
      Set<String> formats = new TreeSet<>();
      List<Source> files =
          files(input).stream().filter(file -> seen.add(Input.identity(file))).toList();
      for (Source file : files) {
        try {
          formats.addAll(read(file, logs));
        } catch (IOException e) {
          logs.notes().add(DamagedFile.unreadable(file, e).note());
        } catch (TraceException e) {
          logs.notes().add(DamagedFile.among(several, file, e).note());
        }
      }
      logs.origins().add(input.origin(String.join(", ", formats), files, List.of()));
    }
    if (logs.tests().isEmpty() && logs.matrices().isEmpty()) {
      throw TraceException.input(
          "Found no output of nccl-tests or of nvidia-smi topo -m in %s.%s"
              .formatted(
                  Words.list(inputs.stream().map(Input::name).toList(), 3),
                  FoldedNote.reason(logs.notes())));
    }
    return logs;
  }

  /** Adds all that the file holds or, if it is refused, nothing. Returns its formats. */
  private static List<String> read(Source file, InterconnectLogs logs) throws IOException {
    List<NoteEntry> notes = new ArrayList<>();
    MatrixReader matrices = new MatrixReader(file.name());
    Map<String, NcclReader> streams = new LinkedHashMap<>();
    try (BufferedReader text = ShortLines.of(file)) {
      int number = 0;
      for (String raw = text.readLine(); raw != null; raw = text.readLine()) {
        TerminalLine line = TerminalLine.of(++number, raw);
        matrices.accept(line);
        streams
            .computeIfAbsent(line.stream(), stream -> new NcclReader(file.name(), notes))
            .accept(line);
        if (line.text().startsWith("Test ") && line.text().contains(" failure")) {
          streams.values().forEach(stream -> stream.failed(line.text()));
        }
      }
    }
    List<CollectiveTest> tests =
        streams.values().stream().flatMap(stream -> stream.tests().stream()).toList();
    List<LinkMatrix> found = matrices.matrices();
    if (tests.isEmpty() && found.isEmpty()) {
      throw TraceException.input(
          "Cannot read %s: it holds no output of nccl-tests or of nvidia-smi topo -m. If it is a test's log, the test never started."
              .formatted(file.name()));
    }
    logs.tests().addAll(tests);
    logs.matrices().addAll(found);
    logs.notes().addAll(notes);
    return tests.isEmpty()
        ? List.of(MATRIX)
        : found.isEmpty() ? List.of(TESTS) : List.of(TESTS, MATRIX);
  }
}
