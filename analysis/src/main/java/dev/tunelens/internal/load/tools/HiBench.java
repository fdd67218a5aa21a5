package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** HiBench's {@code hibench.report}: a run for each line. It records no settings. */
final class HiBench implements ToolReader {
  private static final Pattern HEADER =
      Pattern.compile("(?im)^\\s*Type +Date +Time +Input_data_size +Duration\\(s\\)");
  private static final Pattern ROW =
      Pattern.compile(
          "(\\S+)\\s+(\\d{4}-\\S+)\\s+(\\S+)\\s+(\\d+)\\s+([\\d.]+)\\s+([\\d.]+)\\s+([\\d.]+)");
  private static final Times TIMES = new Times(ZoneOffset.UTC);

  @Override
  public String name() {
    return "hibench";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(HEADER.matcher(file.head()).find());
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    return ToolReader.each(
        files,
        notes,
        file -> {
          List<LoggedRun> runs = new ArrayList<>();
          RowErrors errors = new RowErrors();
          for (String line : Documents.lines(file)) {
            errors.reach(errors.line() + 1);
            try {
              if (!line.isEmpty() && !HEADER.matcher(line).lookingAt()) {
                runs.add(run(line, file, errors.line()));
              }
            } catch (DamagedRow e) {
              errors.skip(String.valueOf(e.getMessage()));
            }
          }
          errors.notes(file).forEach(notes);
          return runs;
        });
  }

  private static LoggedRun run(String line, Source file, long number) {
    Matcher row = ROW.matcher(line);
    if (!row.matches()) {
      throw new DamagedRow("it is not the seven fields of the header");
    }
    LoggedRun run = new LoggedRun("", file.name(), number);
    String ended = row.group(2) + " " + row.group(3);
    double seconds = Documents.number(row.group(5));
    run.details = run.details.startedAt(TIMES.instant("", ended, NumberStyle.UNSURE) - seconds);
    run.subject.put(Field.of("workload", Role.CONTEXT), row.group(1));
    // Data that are generated again differ by a few bytes.
    run.subject.put(
        Field.of("input_bytes", Role.CONTEXT),
        new BigDecimal(row.group(4), new MathContext(3)).toPlainString());
    run.labels.put("ended", ended);
    run.objective("duration", Better.LOW, seconds);
    run.measure(
        Field.metric("bytes_per_second", Unit.NONE, Better.HIGH), Documents.number(row.group(6)));
    run.measure(
        Field.metric("node_bytes_per_second", Unit.NONE, Better.HIGH),
        Documents.number(row.group(7)));
    return run;
  }
}
