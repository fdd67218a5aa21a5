package dev.tunelens.internal.load.input;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Scratch;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.PostgresAddress;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.spark.Application;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that the user named: a file, a folder, standard input, or a database server. */
public final class Input {
  /** How Optuna and MLflow name a file: three slashes, and a fourth if the path has one. */
  private static final String SQLITE_URL = "sqlite:///";

  /** Where the system has /dev/stdin, that leads to the file which the shell redirected. */
  private static final String STANDARD_INPUT = "standard input";

  private final String name;
  private final @Nullable Path path;
  private final List<Source> files;
  private final List<NoteEntry> notes;
  private @Nullable PostgresAddress server;

  private Input(String name, @Nullable Path path, List<Source> files, List<NoteEntry> notes) {
    this.name = name;
    this.path = path;
    this.files = files;
    this.notes = notes;
  }

  /** Lists the input's files. {@code -} is standard input. */
  public static Input of(String name) {
    try {
      if (name.equals("-")) {
        return buffered(STANDARD_INPUT, System.in);
      }
      if (PostgresAddress.isOne(name)) {
        PostgresAddress address = PostgresAddress.of(name);
        Input input = listed(address.toString(), List.of(), List.of());
        input.server = address;
        return input;
      }
      if (name.startsWith(SQLITE_URL)) {
        return of(name.substring(SQLITE_URL.length()));
      }
      if (name.matches("(?s)[\\w+]{2,}://.*")) {
        throw TraceException.input(
            "Cannot read "
                + name
                + ": only a postgresql:// or sqlite:/// address is an input. Copy the runs to a file, or use --master for a cluster's paths.");
      }
      Path path = Path.of(name);
      if (name.isEmpty() || !Files.exists(path)) {
        throw TraceException.input(
            "Cannot read "
                + (name.isEmpty() ? "''" : name)
                + ": no such file or folder. Check the path.");
      }
      if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
        // A pipe can be read only once, and loaders look at a file's start before they read it.
        try (InputStream in = Files.newInputStream(path)) {
          return buffered(name, in);
        }
      }
      Listing listing = new Listing(path);
      Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, listing);
      return new Input(
          name, path, listing.files.stream().map(Source::of).toList(), listing.notes());
    } catch (IOException e) {
      throw TraceException.input("Cannot read " + name + ": " + Words.cause(e) + ".", e);
    } catch (InvalidPathException e) {
      throw TraceException.input("Cannot read " + name + ": it is not a valid path here.", e);
    }
  }

  /** An input whose files were listed elsewhere. */
  public static Input listed(String name, List<Source> files, List<NoteEntry> notes) {
    return new Input(name, null, files, notes);
  }

  /** Whether a file or folder of this name is clutter, which is never read. */
  public static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("~$") || name.equals("__MACOSX");
  }

  private static Input buffered(String name, InputStream in) throws IOException {
    long room = Math.min(Runtime.getRuntime().maxMemory() / 8, 1 << 30);
    byte[] bytes = in.readNBytes((int) room);
    if (bytes.length == room) {
      Path spilled = Scratch.folder().path().resolve("input");
      try (OutputStream out = Files.newOutputStream(spilled)) {
        out.write(bytes);
        in.transferTo(out);
      }
      Source source = Source.of(name, Files.size(spilled), () -> Files.newInputStream(spilled));
      return listed(name, List.of(source), List.of());
    }
    return new Input(
        name,
        null,
        List.of(Source.of(name, bytes.length, () -> new ByteArrayInputStream(bytes))),
        List.of());
  }

  public String name() {
    return name;
  }

  /** The local file or folder, if that is what this is. */
  public Optional<Path> path() {
    return Optional.ofNullable(path);
  }

  /** The database, if that is what this is. It has no files. */
  public Optional<PostgresAddress> server() {
    return Optional.ofNullable(server);
  }

  public boolean isFolder() {
    return path != null && Files.isDirectory(path);
  }

  /** The file itself, or every file below the folder, sorted. Hidden files are not listed. */
  public List<Source> files() {
    return files;
  }

  /** This input less the files of these names; nothing if it had only those. */
  Optional<Input> without(Set<String> names) {
    Input rest = without(file -> names.contains(file.name()), List.of());
    return rest.files.isEmpty() && !files.isEmpty() ? Optional.empty() : Optional.of(rest);
  }

  /** This input less some files, with more notes. */
  public Input without(Predicate<Source> unwanted, List<NoteEntry> more) {
    List<Source> kept = files.stream().filter(unwanted.negate()).toList();
    return kept.size() == files.size()
        ? this
        : new Input(name, path, kept, Stream.concat(notes.stream(), more.stream()).toList());
  }

  /** What could not be listed. */
  public List<NoteEntry> notes() {
    return notes;
  }

  /** This input as it was read: those of its files that were, and any applications in them. */
  public Origin origin(String format, List<Source> read, List<Application> applications) {
    return new Origin(
        name,
        format,
        name.equals(STANDARD_INPUT)
            ? List.of(Path.of("/dev/stdin"))
            : read.stream().flatMap(file -> file.path().stream()).toList(),
        read.size(),
        read.stream().mapToLong(Source::size).sum(),
        applications);
  }

  /** Equal for a file that overlapping inputs both hold. Read twice, it would pass for repeats. */
  public static Object identity(Source file) {
    try {
      return file.path().isPresent() ? file.path().get().toRealPath() : file;
    } catch (IOException e) {
      return file;
    }
  }

  private static final class Listing extends SimpleFileVisitor<Path> {
    private final Path root;
    final Set<Path> files = new TreeSet<>();
    private final Set<String> failures = new TreeSet<>();

    Listing(Path root) {
      this.root = root;
    }

    private boolean isHidden(Path path) {
      String name = String.valueOf(path.getFileName());
      return !path.equals(root) && Input.isHidden(name);
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (isHidden(file)) {
        return FileVisitResult.CONTINUE;
      }
      if (attributes.isRegularFile()) {
        files.add(file);
      } else if (attributes.isSymbolicLink()) {
        failures.add(file + ": the link leads nowhere");
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
      if (file.equals(root)) {
        throw e;
      }
      if (!isHidden(file) && !(e instanceof FileSystemLoopException)) {
        failures.add(file + ": " + Words.cause(e));
      }
      return FileVisitResult.CONTINUE;
    }

    List<NoteEntry> notes() {
      return failures.stream().map(place -> DamagedFile.unreadable(place).note()).toList();
    }
  }
}
