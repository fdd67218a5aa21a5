package dev.tunelens.internal.base;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Files that are packed with the code. */
public final class Resources {
  private Resources() {}

  /** The bytes of a file that sits beside a class. */
  public static byte[] bytes(Class<?> beside, String name) {
    try (InputStream in = requireNonNull(beside.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String text(Class<?> beside, String name) {
    return new String(bytes(beside, name), StandardCharsets.UTF_8);
  }

  /** The version of tunelens. */
  public static String version() {
    return text(Resources.class, "version.txt").strip();
  }
}
