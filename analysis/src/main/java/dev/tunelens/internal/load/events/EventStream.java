package dev.tunelens.internal.load.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;

/** Hands on the events of one file in order, and accounts for every line that holds none. */
final class EventStream {
  /** Under half of the smallest G1 region, so that a block is an ordinary allocation. */
  private static final int BLOCK = 480 << 10;

  private final Source source;
  private final EventParser parser;
  private final int lookahead;
  private final Consumer<Event> events;
  private final Deque<ForkJoinTask<ParsedLines>> parsing = new ArrayDeque<>();
  private long lines;
  private long badLines;
  private long firstBadLine;
  private boolean cutLine;
  private String failure = "";

  /** The events of some whole lines, and which of the lines were bad, from 1. */
  private record ParsedLines(List<Event> events, int lines, List<Integer> bad) {}

  /** Up to {@code lookahead} blocks are parsed on other cores while this thread reads on. */
  EventStream(Source source, EventParser parser, int lookahead, Consumer<Event> events) {
    this.parser = parser;
    this.source = source;
    this.lookahead = lookahead;
    this.events = events;
  }

  void read() throws DamagedFile {
    try (PushbackInputStream in = new PushbackInputStream(Codec.open(source), BLOCK)) {
      readBlocks(in);
    } catch (IOException e) {
      failure = Words.cause(e);
    }
    deliver(0);
  }

  private void readBlocks(PushbackInputStream in) throws IOException, DamagedFile {
    byte[] buffer = new byte[BLOCK];
    int length = 0;
    while (true) {
      length = fill(in, buffer, length);
      int whole = length;
      while (whole > 0 && buffer[whole - 1] != '\n') {
        whole--;
      }
      // One byte to a char: String's searches are vectorised, and the bytes come back unchanged.
      submit(new String(buffer, 0, whole, StandardCharsets.ISO_8859_1));
      if (length < BLOCK) {
        last(new String(buffer, whole, length - whole, StandardCharsets.ISO_8859_1));
        return;
      }
      if (whole == 0) {
        in.unread(buffer);
        readLong(new LongLine(in));
      }
      length = whole == 0 ? 0 : length - whole;
      System.arraycopy(buffer, whole, buffer, 0, length);
    }
  }

  /** Fills the buffer, unless the file ends or fails first. */
  private int fill(InputStream in, byte[] buffer, int from) {
    int length = from;
    try {
      for (int n = 0; n >= 0 && length < BLOCK; ) {
        n = in.read(buffer, length, BLOCK - length);
        length += Math.max(0, n);
      }
    } catch (IOException e) {
      failure = Words.cause(e);
    }
    return length;
  }

  private void submit(String text) {
    if (lookahead == 0) {
      accept(parse(text));
    } else {
      parsing.add(ForkJoinTask.adapt(() -> parse(text)).fork());
      deliver(lookahead);
    }
  }

  private void deliver(int leaving) {
    while (parsing.size() > leaving) {
      // Rather than wait for the oldest block, take back the newest and parse it here.
      if (!parsing.getFirst().isDone() && parsing.getLast().tryUnfork()) {
        parsing.getLast().quietlyInvoke();
      }
      accept(parsing.remove().join());
    }
  }

  private ParsedLines parse(String text) {
    List<Event> events = new ArrayList<>();
    List<Integer> bad = new ArrayList<>();
    int lines = 0;
    for (int from = 0, to; (to = text.indexOf('\n', from)) >= 0; from = to + 1) {
      String line = text.substring(from, to).trim();
      Event event = line.isEmpty() ? Event.IGNORED : parser.parse(line);
      lines++;
      if (event == null) {
        bad.add(lines);
      } else {
        events.add(event);
      }
    }
    return new ParsedLines(events, lines, bad);
  }

  private void accept(ParsedLines block) {
    block.events().forEach(events);
    if (badLines == 0 && !block.bad().isEmpty()) {
      firstBadLine = lines + block.bad().get(0);
    }
    badLines += block.bad().size();
    lines += block.lines();
  }

  private void last(String line) {
    deliver(0);
    ParsedLines block = parse(line + "\n");
    acceptLine(block.events(), !block.bad().isEmpty(), false);
  }

  private void readLong(LongLine line) throws IOException, DamagedFile {
    deliver(0);
    Event event;
    try {
      event = parser.parse(new InputStreamReader(line, UTF_8));
    } catch (JsonProcessingException e) {
      event = null;
    }
    boolean terminated = line.drain();
    if (line.isTooLong()) {
      throw new DamagedFile(
          NoteCode.LINE_TOO_LONG,
          "A log has a line of over 256 MB, and was skipped. Remove that line to have the rest read.",
          source.name() + ", line " + (lines + 1));
    }
    acceptLine(event == null ? List.of() : List.of(event), event == null, terminated);
  }

  private void acceptLine(List<Event> event, boolean bad, boolean terminated) {
    cutLine = bad && !terminated;
    accept(new ParsedLines(event, 1, bad && terminated ? List.of(1) : List.of()));
  }

  /** Whether events were lost at the file's end. That is normal while an application runs. */
  boolean isCut() {
    return cutLine || !failure.isEmpty();
  }

  /** Where and why the file ended early. */
  String cut() {
    return source.name()
        + ", line "
        + Math.max(1, lines)
        + ": "
        + (failure.isEmpty() ? "the line is cut short" : failure);
  }

  /** A note of the bad lines. It never quotes them, as they may hold secrets. */
  Optional<NoteEntry> skipped() {
    String others = badLines > 1 ? ", and " + Words.count(badLines - 1, "more line") : "";
    return badLines == 0
        ? Optional.empty()
        : Optional.of(
            NoteCode.ROWS_SKIPPED
                .note(
                    "Lines that are not valid events were skipped, so a run's totals or settings may be incomplete. Copy the log again.")
                .at(source.name() + ", line " + firstBadLine + others));
  }
}
