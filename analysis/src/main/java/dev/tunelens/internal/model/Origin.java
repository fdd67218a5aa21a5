package dev.tunelens.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.tunelens.internal.model.spark.Application;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One input, as it was read.
 *
 * @param name as the user gave it
 * @param files the local files that were read, which must never be overwritten
 * @param count how many files were read, local or not
 * @param applications the stages behind its runs, if they are Spark applications
 * @param sources for a saved study, the names of what it was saved from
 */
public record Origin(
    String name,
    String format,
    List<Path> files,
    int count,
    long bytes,
    List<Application> applications,
    List<String> sources)
    implements Serializable {
  public Origin(
      String name,
      String format,
      List<Path> files,
      int count,
      long bytes,
      List<Application> applications) {
    this(name, format, files, count, bytes, applications, List.of());
  }

  public Origin named(String other) {
    return new Origin(other, format, files, count, bytes, applications, sources);
  }

  /** The same input, with more files that were read and are not counted. */
  public Origin protecting(List<Path> more) {
    return new Origin(
        name,
        format,
        Stream.concat(files.stream(), more.stream()).toList(),
        count,
        bytes,
        applications,
        sources);
  }

  public Origin savedFrom(List<String> names) {
    return new Origin(name, format, files, count, bytes, applications, names);
  }

  /** The absolute paths that start the names of its files, in messages and in cells. */
  public List<Path> roots() {
    List<Path> roots = new ArrayList<>();
    for (Path path :
        Stream.concat(
                Stream.concat(Stream.of(name), sources.stream())
                    .filter(one -> new File(one).isAbsolute())
                    .map(Path::of),
                files.stream())
            .toList()) {
      if (path.isAbsolute()
          && path.getNameCount() > 0
          && roots.stream().noneMatch(path::startsWith)) {
        // A file beside the input, or above it, has the same folder as its neighbours.
        roots.add(
            roots.isEmpty() || sources.contains(path.toString())
                ? path
                : requireNonNullElse(path.getParent(), path));
      }
    }
    roots.removeIf(root -> root.getNameCount() == 0);
    return roots;
  }
}
