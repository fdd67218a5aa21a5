package dev.tunelens.internal.page;

import java.util.List;
import java.util.Locale;

/** A part of the page, with an entry in its navigation. It is left out if it has no blocks. */
public record Section(String title, String introduction, List<Block> blocks) {

  /** The anchor for links. */
  public String id() {
    return title.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
  }
}
