package dev.tunelens.internal.load.interconnect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.interconnect.CollectiveTest;
import dev.tunelens.internal.model.interconnect.CollectiveTest.Timing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the tests among the lines that one process printed. */
final class NcclReader {
  private static final Pattern NAME =
      Pattern.compile("#? ?Collective test starting: (\\w+?)(?:_perf\\w*)?");
  private static final Pattern START = Pattern.compile("#? ?nThread \\d+ nGpus .*");
  private static final Pattern RANK =
      Pattern.compile(
          "#? ?Rank (\\d+) (?:Group (\\d+) )?.*?\\bon (\\S+) device \\d+ \\[[^\\]]*\\] ?(.*)");
  private static final Pattern HEADER = Pattern.compile("#? ?(size count .*\\balgbw busbw.*)");
  private static final Pattern ROW =
      Pattern.compile("\\d+ \\d+ (?:\\w*(?:int|float)\\w*|half|double|f8\\w+|char)\\b.*");
  private static final Pattern CHECK = Pattern.compile("#? ?Out of bounds values ?: (\\d+).*");
  private static final Pattern FOOTER = Pattern.compile("#? ?Avg bus bandwidth.*");
  private static final Pattern DEBUG =
      Pattern.compile("(?<!\\S)(\\S*):\\d+:\\d+ \\[\\d+\\] (?:\\S+ )?NCCL [A-Z]+");
  private static final Pattern VERSION = Pattern.compile("NCCL version .*");

  private static final NoteEntry ROW_SKIPPED =
      NoteCode.NCCL_ROW_SKIPPED.note(
          "A row of a test is cut, mixed with other output or has no time, and was skipped. Set NCCL_DEBUG_FILE to keep NCCL's own lines apart.");

  /** The parts of a test, in the order in which they are printed. */
  private enum Part {
    NAME,
    START,
    RANKS,
    TABLE
  }

  private final String file;
  private final List<NoteEntry> notes;
  private final List<Draft> drafts = new ArrayList<>();
  private @Nullable Draft open;

  /** The start of a row that a line of NCCL's own interrupted. */
  private @Nullable TerminalLine interrupted;

  private static final class Draft {
    int line;
    Part part = Part.NAME;
    String named = "";
    String reduction = "";
    String failure = "";
    final Set<String> ranks = new HashSet<>();
    final Set<String> groups = new HashSet<>();
    final Set<String> hosts = new TreeSet<>();
    final Set<String> gpus = new TreeSet<>();
    List<String> header = List.of();
    final List<Timing> timings = new ArrayList<>();
    boolean finished;
    boolean wrong;

    /** NCCL_TESTS_SPLIT runs the collective in each of several groups at once. */
    int groupSize() {
      return ranks.size() / Math.max(1, groups.size());
    }
  }

  NcclReader(String file, List<NoteEntry> notes) {
    this.file = file;
    this.notes = notes;
  }

  static boolean recognizes(TerminalLine line) {
    return Stream.of(NAME, START, HEADER, FOOTER)
        .anyMatch(part -> part.matcher(line.text()).matches());
  }

  void accept(TerminalLine line) {
    String text = withoutDebugOutput(line.text());
    if (text.isEmpty()) {
      return;
    }
    boolean cut = text.length() < line.text().length();
    TerminalLine start = interrupted;
    interrupted = null;
    if (start != null && !ROW.matcher(text).matches() && text.matches("[\\d.]+ .*")) {
      text = start.text() + " " + text;
    } else if (start != null) {
      row(start);
    }
    TerminalLine whole = new TerminalLine(line.number(), line.stream(), text);
    if (!ROW.matcher(text).matches()) {
      comment(whole);
    } else if (cut) {
      interrupted = whole;
    } else {
      row(whole);
    }
  }

  /** NCCL's lines start with the host's name, which can follow a cell with no space between. */
  private String withoutDebugOutput(String text) {
    if (!text.contains("NCCL ")) {
      return text;
    }
    Matcher debug = DEBUG.matcher(text);
    if (!debug.find()) {
      return VERSION.matcher(text).replaceFirst("").strip();
    }
    if (debug.start() == 0) {
      return "";
    }
    String word = debug.group(1);
    String cell =
        (open == null ? Set.<String>of() : open.hosts)
            .stream()
                .filter(word::endsWith)
                .findFirst()
                .map(host -> word.substring(0, word.length() - host.length()))
                .orElse(word.replaceFirst("^(sum|prod|min|max|avg|none|N/A|-?[\\d.]*).*", "$1"));
    return (text.substring(0, debug.start()) + cell).strip();
  }

  private void comment(TerminalLine line) {
    Matcher found = NAME.matcher(line.text());
    if (found.matches()) {
      draft(Part.NAME, line).named = found.group(1);
    } else if (found.usePattern(START).matches()) {
      draft(Part.START, line);
    } else if (found.usePattern(RANK).matches()) {
      Draft draft =
          open != null && open.part == Part.RANKS && !open.ranks.contains(found.group(1))
              ? open
              : draft(Part.RANKS, line);
      draft.ranks.add(found.group(1));
      draft.groups.add(Objects.toString(found.group(2), "0"));
      draft.hosts.add(found.group(3));
      draft.gpus.add(found.group(4));
    } else if (found.usePattern(HEADER).matches()) {
      draft(Part.TABLE, line).header = List.of(found.group(1).split(" ", -1));
    } else if (found.usePattern(CHECK).matches()) {
      inTable(line).wrong |= !found.group(1).equals("0");
    } else if (found.usePattern(FOOTER).matches()) {
      inTable(line).finished = true;
      open = null;
    }
  }

  /** Any process can print the error that ends a test. */
  void failed(String message) {
    if (open != null && open.failure.isEmpty()) {
      open.failure = message;
    }
  }

  /** The test that this part belongs to: a new one, if the open one is past it. */
  private Draft draft(Part part, TerminalLine line) {
    Draft draft = open;
    if (draft == null || draft.part.compareTo(part) >= 0) {
      draft = new Draft();
      draft.line = drafts.isEmpty() ? 1 : line.number();
      drafts.add(draft);
    }
    draft.part = part;
    open = draft;
    return draft;
  }

  private Draft inTable(TerminalLine line) {
    if (open == null || open.part != Part.TABLE) {
      throw TraceException.input(
          "Cannot read %s, line %s: these results have no header (# size count type ...) of their own. The log is cut, or tests that ran at once are mixed in it. Give each test's whole output a file of its own."
              .formatted(file, line.number()));
    }
    return open;
  }

  private void row(TerminalLine line) {
    Draft draft = inTable(line);
    List<String> cells = new ArrayList<>(line.words());
    int reduction = draft.header.indexOf("redop");
    if (reduction >= 0 && reduction < cells.size()) {
      // Some versions leave this cell blank where nothing is reduced.
      if (!Character.isLetter(cells.get(reduction).charAt(0))) {
        cells.add(reduction, "none");
      }
      draft.reduction = cells.get(reduction);
    }
    int at = draft.header.indexOf("algbw");
    double size = number(cells, 0);
    double micros = number(cells, at - 1);
    double algbw = number(cells, at);
    double busbw = number(cells, at + 1);
    // algbw is size over time, up to rounding: if not, the cells are not those of one row.
    // The hypercube leaves a rank's own share out of the size.
    boolean consistent =
        DoubleStream.of(1, 1 - 1.0 / Math.max(1, draft.groupSize()))
                .anyMatch(
                    share ->
                        share > 0
                            && Math.abs(share * size / micros / 1e3 - algbw)
                                <= 0.011 + algbw * (0.06 + 0.01 / micros))
            && busbw <= 2 * algbw + 0.02;
    if (!consistent || cells.size() < Math.min(at + 3, draft.header.size())) {
      notes.add(ROW_SKIPPED.at(file + ", line " + line.number()));
      return;
    }
    draft.timings.add(new Timing((long) size, micros / 1e6, algbw * 1e9, busbw * 1e9));
    for (int i = 0; i < draft.header.size() && cells.size() == draft.header.size(); i++) {
      draft.wrong |= draft.header.get(i).equals("#wrong") && number(cells, i) > 0;
    }
  }

  private static double number(List<String> cells, int at) {
    return at < cells.size() && cells.get(at).matches("\\d+(\\.\\d*)?(e[+-]?\\d\\d?)?")
        ? Double.parseDouble(cells.get(at))
        : Double.NaN;
  }

  List<CollectiveTest> tests() {
    if (interrupted != null) {
      row(interrupted);
      interrupted = null;
    }
    return drafts.stream()
        .map(
            d ->
                new CollectiveTest(
                    file,
                    d.line,
                    d.named,
                    d.reduction,
                    d.groupSize(),
                    Math.max(1, d.groups.size()),
                    List.copyOf(d.hosts),
                    String.join(", ", d.gpus),
                    d.timings,
                    d.finished,
                    d.wrong,
                    d.failure))
        .toList();
  }
}
