package dev.tunelens.internal.analyses.paper;

import dev.tunelens.internal.analyses.paper.PaperSpec.BoxPlots;
import dev.tunelens.internal.analyses.paper.PaperSpec.PaperCells;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import java.util.List;

/** The paper's figures, in its order. */
public enum PaperFigure implements Labelled {
  APPLICATIVE(
      "1", "Applicative metrics by library", "times and scores (Applicative/applicative.csv)"),
  PLATFORM("2", "Platform metrics by library and phase", "task files (Platform/platform.csv)"),
  SYSTEM("3", "System metrics by library and phase", "energy or sample files (System/)"),
  TRAINING(
      "4",
      "Normalised training time by method and by data set",
      "training times with row counts (Applicative/applicative.csv)"),
  INFERENCE(
      "5",
      "Inference throughput by method and by data set",
      "inference times with row counts (Applicative/applicative.csv)"),
  TIME_IMPACT(
      "6a",
      "Impact of platform parameters on training time",
      "platform sweep that measured train_time"),
  THROUGHPUT_IMPACT(
      "6b",
      "Impact of platform parameters on inference throughput",
      "platform sweep that measured inference_throughput"),
  QUALITY_IMPACT(
      "7", "Impact of hyper-parameters on model quality", "hyper sweep that measured quality");

  private final String number;
  private final String subject;
  private final String needs;

  PaperFigure(String number, String subject, String needs) {
    this.number = number;
    this.subject = subject;
    this.needs = needs;
  }

  @Override
  public String label() {
    return number;
  }

  public String title() {
    return "Figure " + number + ": " + subject;
  }

  public boolean isHeatMap() {
    return compareTo(TIME_IMPACT) >= 0;
  }

  /** The rows that it is drawn from; none if the input cannot give it. */
  public List<Row> rows(Findings paper) {
    if (!isHeatMap()) {
      return paper.rows(BoxPlots.TABLE).stream()
          .filter(row -> row.is(BoxPlots.FIGURE, this))
          .toList();
    }
    List<Row> cells =
        paper.rows(PaperCells.TABLE).stream()
            .filter(row -> row.is(PaperCells.FIGURE, this))
            .toList();
    return cells.stream().anyMatch(row -> row.get(PaperCells.IMPACT) != null) ? cells : List.of();
  }

  /** The note that says why it has no rows. */
  public NoteEntry missing() {
    return NoteCode.FIGURE_MISSING.note(
        "Figure " + number + " cannot be drawn: the input has no " + needs + ".");
  }
}
