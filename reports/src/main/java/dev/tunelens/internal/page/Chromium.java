package dev.tunelens.internal.page;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A headless Chrome or Chromium from the PATH, which reaches no network. */
record Chromium(Path program, Path scratch) {
  private static final List<String> BROWSERS =
      List.of(
          "chromium",
          "chromium-browser",
          "google-chrome",
          "google-chrome-stable",
          "chrome",
          "chrome.exe");
  private static final int PATIENCE_MINUTES = 10;

  /** Takes a folder for its profile and output. */
  static Chromium in(Path scratch) throws IOException {
    return new Chromium(find().orElseThrow(() -> new IOException("neither was found")), scratch);
  }

  private static Optional<Path> find() {
    List<String> folders =
        List.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator, -1));
    return BROWSERS.stream()
        .flatMap(
            name ->
                folders.stream()
                    .filter(folder -> !folder.isEmpty())
                    .map(folder -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** The page's document, once its scripts have run. */
  String document(Path page) throws IOException {
    return Files.readString(run(page, "--dump-dom"));
  }

  byte[] pdf(Path page) throws IOException {
    Path pdf = scratch.resolve("page.pdf");
    Files.deleteIfExists(pdf);
    run(page, "--print-to-pdf=" + pdf);
    return Files.readAllBytes(pdf);
  }

  /** Returns the file that has its standard output. */
  private Path run(Path page, String action) throws IOException {
    Path dom = scratch.resolve("output");
    List<String> command =
        new ArrayList<>(
            List.of(
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + scratch.resolve("profile"),
                "--virtual-time-budget=600000",
                "--no-pdf-header-footer",
                action,
                page.toUri().toString()));
    // Chromium refuses to start as root with its sandbox on.
    if ("root".equals(System.getProperty("user.name"))) {
      command.add(1, "--no-sandbox");
    }
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
        throw new IOException(program + " did not finish in " + PATIENCE_MINUTES + " minutes");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    } finally {
      process.destroyForcibly();
    }
    return dom;
  }
}
