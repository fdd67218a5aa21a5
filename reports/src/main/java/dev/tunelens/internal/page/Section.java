package dev.tunelens.internal.page;

import dev.tunelens.internal.findings.TakeawayCode;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A part of the page, with an entry in its navigation. It is left out if it has no blocks.
 *
 * @param codes the takeaways that it heads, though an earlier section may show their table
 */
public record Section(
    String title, String introduction, List<Block> blocks, Set<TakeawayCode> codes) {
  public Section(String title, String introduction, List<Block> blocks) {
    this(title, introduction, blocks, Set.of());
  }

  public Section about(TakeawayCode... own) {
    return new Section(title, introduction, blocks, Set.of(own));
  }

  public Section holding(List<Block> others) {
    return new Section(title, introduction, others, codes);
  }

  /** The anchor for links. */
  public String id() {
    return title.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
  }
}
