package dev.tunelens.internal.chart;

import java.util.List;

/** Colours that readers with any common colour blindness can tell apart (Okabe and Ito). */
public final class Palette {
  public static final String BLUE = "#0072B2";
  public static final String ORANGE = "#E69F00";
  public static final String GREEN = "#009E73";
  public static final String RED = "#D55E00";
  public static final String SKY = "#56B4E9";
  public static final String PURPLE = "#CC79A7";
  public static final String INK = "#22303C";
  public static final String GREY = "#8C96A0";
  public static final String PALE = "#E6E9EC";

  private static final List<String> SERIES = List.of(BLUE, ORANGE, GREEN, PURPLE, SKY, RED, INK);

  private Palette() {}

  public static String series(int index) {
    return SERIES.get(index % SERIES.size());
  }

  /** A strategy, a layer and a sweep of one name have one colour throughout. */
  public static String strategy(String name) {
    return switch (name) {
      case "baseline" -> INK;
      case "hyper" -> ORANGE;
      case "platform" -> BLUE;
      case "joint" -> GREEN;
      case "hyper-then-platform" -> PURPLE;
      default -> SKY;
    };
  }

  /** So that a strategy shows without colour too. */
  public static String symbol(String strategy) {
    return switch (strategy) {
      case "baseline" -> "star";
      case "hyper" -> "triangle-up";
      case "platform" -> "square";
      default -> "circle";
    };
  }
}
