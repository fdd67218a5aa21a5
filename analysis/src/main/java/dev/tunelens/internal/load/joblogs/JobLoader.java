package dev.tunelens.internal.load.joblogs;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.Loader;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.jobs.Jobs;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads inputs of any format into one job log. */
public final class JobLoader implements Loader<Jobs> {
  private static final JobFormat SACCT = new Sacct();
  private static final JobFormat TABLE = new JobTable();
  private static final JobFormat MACHINES = new PhillyMachines();

  /** In the order in which they are asked. */
  private static final List<JobFormat> FORMATS = List.of(new PhillyJobs(), TABLE, SACCT, MACHINES);

  private static final Pattern PROSE =
      Pattern.compile(
          "(?i)(.*[/\\\\])?((readme|licen[cs]e|notice)[^/\\\\]*|[^/\\\\]*\\.(md|html))");
  private static final int FILES_JUDGED = 20;

  private final Map<String, String> flags;

  /** Takes the values of the flags that {@link ReadOptions} knows. */
  public JobLoader(Map<String, String> flags) {
    this.flags = flags;
  }

  @Override
  public List<String> formats() {
    return FORMATS.stream().map(JobFormat::name).distinct().toList();
  }

  /** Whether the file, or most of a sample of the folder's files, surely belongs to a job log. */
  @Override
  public boolean recognizes(Input input) {
    List<Source> files = input.files().stream().filter(file -> !isProse(input, file)).toList();
    int judged = Math.min(files.size(), FILES_JUDGED);
    long known =
        IntStream.range(0, judged)
            .filter(i -> isKnown(files.get((int) ((long) i * files.size() / judged))))
            .count();
    return 2 * known > judged;
  }

  private static boolean isProse(Input input, Source file) {
    return input.isFolder() && PROSE.matcher(file.name()).matches();
  }

  private static boolean isKnown(Source file) {
    try {
      return recognized(file).isPresent();
    } catch (DamagedFile | TraceException e) {
      return false;
    }
  }

  private static Optional<JobFormat> recognized(Source file) throws DamagedFile {
    String head = Headers.head(file);
    if (head.isBlank()) {
      throw DamagedFile.unreadable(file.name() + ": it is empty");
    }
    return FORMATS.stream().filter(format -> format.recognizes(file, head)).findFirst();
  }

  @Override
  public Jobs read(List<Input> inputs, @Nullable String format) {
    ReadOptions options = ReadOptions.of(flags, format);
    if (!options.format().isEmpty() && !hasFormat(options.format())) {
      throw NearMatches.unknown("format of job logs", options.format(), formats());
    }
    Map<Object, Source> files = new LinkedHashMap<>();
    for (Input input : inputs) {
      input.files().stream()
          .filter(file -> !isProse(input, file))
          .forEach(
              file ->
                  files.putIfAbsent(
                      file.path()
                          .<Object>map(path -> path.toAbsolutePath().normalize())
                          .orElse(file),
                      file));
    }
    JobsBuilder builder = new JobsBuilder(options, files.size() > 1);
    inputs.forEach(input -> builder.notes.addAll(input.notes()));
    Map<Source, JobFormat> formats = readAll(files.values(), builder);
    Jobs jobs = builder.build(inputs.stream().map(input -> origin(input, formats)).toList());
    if (jobs.all().isEmpty()) {
      boolean sideFiles =
          !formats.isEmpty() && formats.values().stream().allMatch(MACHINES::equals);
      throw TraceException.input(
          "Found no jobs in "
              + Words.list(inputs.stream().map(Input::name).toList(), 3)
              + "."
              + (sideFiles
                  ? " Name Philly's cluster_job_log too, or its folder."
                  : FoldedNote.reason(jobs.notes())));
    }
    return jobs;
  }

  private static Map<Source, JobFormat> readAll(Collection<Source> files, JobsBuilder builder) {
    Map<Source, JobFormat> formats = new LinkedHashMap<>();
    for (Source file : files) {
      try {
        if (!isCopy(file, formats.keySet(), builder)) {
          formats.put(file, format(file, builder.options));
        }
      } catch (DamagedFile e) {
        builder.notes.add(e.note());
      } catch (RuntimeException e) {
        builder.notes.add(DamagedFile.among(builder.severalFiles, file, e).note());
      }
    }
    // Samples are credited to jobs as they stream by, so the jobs come first.
    for (Map.Entry<Source, JobFormat> file :
        formats.entrySet().stream()
            .sorted(Comparator.comparing(entry -> entry.getValue().equals(MACHINES)))
            .toList()) {
      try {
        file.getValue().read(file.getKey(), builder);
      } catch (DamagedFile e) {
        builder.notes.add(e.note());
      } catch (RuntimeException e) {
        builder.notes.add(DamagedFile.among(builder.severalFiles, file.getKey(), e).note());
      }
    }
    return formats;
  }

  /** Jobs without ids, and samples, could not be told from their copies later. */
  private static boolean isCopy(Source file, Collection<Source> earlier, JobsBuilder builder) {
    Optional<Source> original = earlier.stream().filter(file::hasBytesOf).findFirst();
    original.ifPresent(
        same ->
            builder.notes.add(
                JobsBuilder.REPEATED.at(file.name() + " is a copy of " + same.name())));
    return original.isPresent();
  }

  private static JobFormat format(Source file, ReadOptions options) throws DamagedFile {
    Optional<JobFormat> seen = recognized(file);
    if (!options.format().isEmpty()) {
      Predicate<JobFormat> asked = format -> format.name().equalsIgnoreCase(options.format());
      return seen.filter(asked).orElse(FORMATS.stream().filter(asked).findFirst().orElseThrow());
    }
    if (!options.roles().isEmpty()) {
      return seen.filter(format -> !format.equals(SACCT)).orElse(TABLE);
    }
    return Sacct.isHeader(options.header()) ? SACCT : seen.orElse(TABLE);
  }

  private static Origin origin(Input input, Map<Source, JobFormat> formats) {
    String names =
        input.files().stream()
            .filter(formats::containsKey)
            .map(file -> requireNonNull(formats.get(file)).name())
            .distinct()
            .collect(Collectors.joining(", "));
    return input.origin(names, input.files(), List.of());
  }
}
