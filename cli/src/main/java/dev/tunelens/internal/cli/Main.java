package dev.tunelens.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Resources;
import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.write.Terminal;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code tunelens} command. */
@Command(
    name = "tunelens",
    customSynopsis = "tunelens VERB [flags] INPUT...",
    description =
        "Finds which settings of machine-learning runs matter, whether that is more than noise, and which way of tuning pays.",
    commandListHeading = "",
    optionListHeading = "%nFlags:%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  tunelens report sample-traces/mllib -o report.html",
      "  tunelens impact sample-traces/mllib --where method=KM -m train_time",
      "  tunelens impact --help",
      "",
      "Exit codes: 0 done, 1 no answer possible, 2 wrong usage, 3 a failed gate or --strict."
    })
public final class Main {
  static final int DONE = 0;
  static final int NO_ANSWER = 1;
  static final int WRONG_USAGE = 2;
  static final int GATE_FAILED = 3;

  /** The verbs that read one kind of input. */
  private record VerbGroup(String heading, List<Class<? extends Verb>> verbs) {}

  /** In the order of the help. */
  private static final List<VerbGroup> GROUPS =
      List.of(
          new VerbGroup("For any input", List.of(ReportVerb.class, ShellVerb.class)),
          new VerbGroup(
              "For runs",
              List.of(
                  DescribeVerb.class,
                  RunsVerb.class,
                  SummaryVerb.class,
                  ImpactVerb.class,
                  StrategiesVerb.class,
                  RecommendVerb.class,
                  WorkloadsVerb.class,
                  SearchVerb.class,
                  SuggestVerb.class,
                  CompareVerb.class,
                  HistoryVerb.class,
                  ScalingVerb.class,
                  PaperVerb.class)),
          new VerbGroup(
              "For Spark event logs, which are runs too",
              List.of(StagesVerb.class, QueriesVerb.class)),
          new VerbGroup("For a cluster's job log", List.of(JobsVerb.class, ReplayVerb.class)),
          new VerbGroup(
              "For nccl-tests logs and nvidia-smi topo -m",
              List.of(CollectivesVerb.class, TopologyVerb.class)),
          new VerbGroup("For request logs", List.of(LatencyVerb.class)),
          new VerbGroup("For a sweep file", List.of(CollectVerb.class)));

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = 999,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      order = 998,
      description = "Show the stack trace of an error.")
  boolean debug;

  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    // No flag has these types, and picocli would look them up at every start.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.setProperty("picocli.disable.closures", "true");
    PrintWriter out = writer(FileDescriptor.out);
    System.exit(
        run(Terminal.isAttached() ? Terminal.guarded(out) : out, writer(FileDescriptor.err), args));
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(
        new BufferedWriter(
            new OutputStreamWriter(new Pipe(stream), StandardCharsets.UTF_8), 1 << 16));
  }

  /** A reader that has seen enough, such as head, is no failure. A full disk is. */
  private static final class Pipe extends FileOutputStream {
    Pipe(FileDescriptor stream) {
      super(stream);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        super.write(bytes, offset, length);
      } catch (IOException e) {
        if (!"Broken pipe".equals(e.getMessage())) {
          throw e;
        }
      }
    }
  }

  /** Runs one command, and returns its exit code. */
  static int run(PrintWriter out, PrintWriter err, String... args) {
    Main main = new Main();
    CommandLine command =
        main.command(args.length == 0 ? "" : args[0])
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setUsageHelpWidth(Math.max(60, Math.min(100, Terminal.width())))
            .setUsageHelpLongOptionsMaxWidth(28)
            .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
            .setExecutionStrategy(Main::execute)
            .setParameterExceptionHandler((e, ignored) -> misused(e, err))
            .setExecutionExceptionHandler((e, ignored, parsed) -> main.failed(e, err));
    command.getCommandSpec().version("tunelens " + Resources.version());
    try {
      if (args.length == 0) {
        command.usage(err);
        return WRONG_USAGE;
      }
      // "tunelens help impact" is "tunelens impact --help".
      boolean asksHelp = args[0].equals("help");
      return command.execute(
          asksHelp
              ? Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new)
              : args);
    } catch (OutOfMemoryError e) {
      return error(
          err, "Ran out of memory. Give Java more, for example with JAVA_OPTS=-Xmx4g.", NO_ANSWER);
    } catch (LinkageError | StackOverflowError e) {
      return main.failed(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int execute(ParseResult parsed) {
    Optional<Verb> verb =
        parsed.subcommands().stream()
            .map(named -> (Verb) named.commandSpec().userObject())
            .findFirst();
    verb.ifPresent(one -> one.showProgress(ProgressDisplay::ofReading));
    try {
      return new CommandLine.RunLast().execute(parsed);
    } finally {
      verb.ifPresent(Verb::hideProgress);
    }
  }

  /** Every verb and flag. */
  static CommandLine whole() {
    return new Main().command("");
  }

  /** Reading a verb's annotations takes time, so only the verb that was named is set up. */
  private CommandLine command(String word) {
    List<Class<? extends Verb>> all =
        GROUPS.stream().flatMap(group -> group.verbs().stream()).toList();
    List<Class<? extends Verb>> named =
        all.stream().filter(verb -> declared(verb).name().equals(word)).toList();
    CommandLine command = new CommandLine(this);
    command
        .getHelpSectionMap()
        .put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Main::verbList);
    (named.isEmpty() ? all : named).forEach(command::addSubcommand);
    for (CommandLine verb : command.getSubcommands().values()) {
      verb.<Verb>getCommand().unusedFlags().applyTo(verb.getCommandSpec());
    }
    return command;
  }

  private static Command declared(Class<? extends Verb> verb) {
    return requireNonNull(verb.getAnnotation(Command.class));
  }

  private static String verbList(CommandLine.Help help) {
    StringBuilder text = new StringBuilder();
    for (VerbGroup group : GROUPS) {
      Map<String, String> headers = new LinkedHashMap<>();
      // Padded, so that the groups line up.
      group.verbs().stream()
          .map(Main::declared)
          .forEach(verb -> headers.put("%-11s".formatted(verb.name()), verb.header()[0]));
      text.append(help.createHeading("%n" + group.heading() + ":%n"))
          .append(help.createTextTable(headers));
    }
    return text.toString();
  }

  private static int misused(ParameterException e, PrintWriter err) {
    CommandLine.Model.CommandSpec spec = e.getCommandLine().getCommandSpec();
    String message = e.getMessage() + ".";
    if (e instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      if (word.startsWith("-")) {
        List<String> flags =
            spec.options().stream()
                .filter(flag -> !flag.hidden())
                .map(CommandLine.Model.OptionSpec::longestName)
                .toList();
        boolean unused = spec.userObject() instanceof Verb verb && verb.unusedFlags().refuses(word);
        message =
            unused
                ? "%s does not apply to %s. Leave it out.".formatted(Words.quote(word), spec.name())
                : "No flag is named " + Words.quote(word) + ". " + NearMatches.hint(word, flags);
      } else if (spec.parent() == null) {
        message =
            "No verb is named %s. %s"
                .formatted(Words.quote(word), NearMatches.hint(word, spec.subcommands().keySet()));
      }
    }
    return error(err, message + " See '" + spec.qualifiedName() + " --help'.", WRONG_USAGE);
  }

  private int failed(Throwable e, PrintWriter err) {
    if (debug) {
      e.printStackTrace(err);
    }
    if (e instanceof TraceException trace) {
      return error(err, trace.getMessage(), trace.isUsageError() ? WRONG_USAGE : NO_ANSWER);
    }

    if (Words.isDiskFull(e)) {
      return error(
          err,
          "Disk full. Free some space, in %s too, or write to another disk."
              .formatted(System.getProperty("java.io.tmpdir")),
          NO_ANSWER);
    }
    return error(
        err,
        "This is a fault in tunelens: "
            + e
            + ". Run again with --debug, and report what it prints.",
        NO_ANSWER);
  }

  private static int error(PrintWriter err, String message, int code) {
    err.println("error: " + Terminal.printable(Secrets.hide(message)));
    return code;
  }
}
