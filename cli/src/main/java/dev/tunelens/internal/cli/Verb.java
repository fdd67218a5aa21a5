package dev.tunelens.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.tunelens.Note;
import dev.tunelens.Report;
import dev.tunelens.Result;
import dev.tunelens.Takeaway;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.write.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What all verbs share: the layout of their help, their streams, and how notes are shown. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    synopsisHeading = "%nUsage: ",
    descriptionHeading = "%n",
    parameterListHeading = "%n",
    optionListHeading = "%nFlags:%n",
    footerHeading = "%nExamples:%n")
abstract class Verb implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  @Option(
      names = "--strict",
      order = 990,
      description = "Exit with 3 on any warning, such as damaged or skipped input.")
  boolean strict;

  @Option(
      names = {"-q", "--quiet"},
      order = 991,
      description = "Print no notes, no progress, and no summary of a page.")
  boolean quiet;

  @Option(
      names = "--verbose",
      order = 992,
      description = "Show the notes, which are otherwise only counted.")
  boolean verbose;

  private Optional<ProgressDisplay> progress = Optional.empty();

  UnusedFlags unusedFlags() {
    return UnusedFlags.NONE;
  }

  /** Whether guessed roles go to standard error, as the result does not state them. */
  boolean showsReading() {
    return true;
  }

  /** Shows a progress bar until the verb next writes anything. Returns whether there is one. */
  boolean showProgress(Function<PrintWriter, Optional<ProgressDisplay>> kind) {
    if (progress.isEmpty() && !quiet) {
      progress = kind.apply(err());
    }
    return progress.isPresent();
  }

  void hideProgress() {
    progress.ifPresent(ProgressDisplay::close);
    progress = Optional.empty();
  }

  PrintWriter out() {
    hideProgress();
    return requireNonNull(spec).commandLine().getOut();
  }

  PrintWriter err() {
    hideProgress();
    return requireNonNull(spec).commandLine().getErr();
  }

  /** Says what is going on, unless asked to be quiet. */
  void tell(String message) {
    if (!quiet) {
      show("", message);
    }
  }

  /** Shows a warning now, for a verb that takes too long to keep it for the end. */
  void warn(String message) {
    show("warning: ", message);
  }

  /** Writes the result as the flags ask, shows its notes, and returns the exit code. */
  int deliver(Result result, OutputFlags output) throws IOException {
    return deliver(result, output, output.page());
  }

  /** With a page, standard output gets the table if a flag asks for it, and else the takeaways. */
  int deliver(Result result, OutputFlags output, Optional<String> page) throws IOException {
    page.ifPresent(file -> Report.of(result).write(file));
    if (page.isEmpty() || output.isAskedFor()) {
      output.write(result, out());
    } else if (!quiet) {
      Report.of(result).digest().write(out(), "text");
    }
    int code = finish(() -> Report.of(result), result.notes(), output.figures);
    page.ifPresent(file -> tell("Wrote " + file + "."));
    return code;
  }

  /** Writes the figures if they are asked for, and then does as {@link #finish(List)}. */
  int finish(Supplier<Report> report, List<Note> notes, FigureFlag figures) {
    List<Note> all = figures.write(report, notes);
    int code = finish(all);
    if (figures.folder != null
        && all.stream().noneMatch(note -> NoteCode.NO_FIGURES.is(note.code()))) {
      tell("Wrote " + figures.folder + ".");
    }
    return code;
  }

  /** Shows the notes, and returns the exit code that they call for. */
  int finish(List<Note> notes) {
    if (out().checkError()) {
      throw TraceException.input(
          "Cannot write to standard output: disk full, or the stream is closed.");
    }
    boolean warned = false;
    int unshown = 0;
    for (Note note : notes) {
      boolean warning = note.severity().equals("warning");
      boolean reading = NoteCode.ROLES_GUESSED.is(note.code()) && showsReading();
      if (warning || verbose || (reading && !quiet)) {
        show(warning ? "warning: " : "note: ", note.message());
      } else {
        unshown++;
      }
      warned |= warning;
    }
    if (unshown > 0) {
      tell(
          "%s; --verbose prints %s."
              .formatted(Words.count(unshown, "note"), unshown == 1 ? "it" : "them"));
    }
    return strict && warned ? Main.GATE_FAILED : Main.DONE;
  }

  /** Wraps on a terminal only: in a log, one message is one line. */
  private void show(String prefix, String message) {
    err()
        .print(
            Terminal.wrap(
                prefix, message, Terminal.isAttached() ? Terminal.width() : Integer.MAX_VALUE));
    err().flush();
  }

  /** Shows the takeaways of a failed gate as errors, and returns the exit code. */
  int gated(Result result, String failure, int code) {
    List<Takeaway> failures =
        result.takeaways().stream().filter(one -> one.code().equals(failure)).toList();
    failures.forEach(one -> err().println("error: " + Terminal.printable(one.toString())));
    return failures.isEmpty() ? code : Main.GATE_FAILED;
  }
}
