package dev.tunelens.internal.analyses.interconnect;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
import java.util.Locale;

/** The tables and takeaways of {@code collectives}. */
public interface CollectivesSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "collectives", TestResults.TABLE, PairedHosts.TABLE, HostPairs.TABLE, MessageSizes.TABLE);

  TakeawayCode WRONG = ANALYSIS.takeaway("collectives-wrong", Topic.BANDWIDTH);
  TakeawayCode HOSTS = ANALYSIS.takeaway("collectives-hosts", Topic.BANDWIDTH);
  TakeawayCode UNEXPLAINED = ANALYSIS.takeaway("collectives-unexplained", Topic.BANDWIDTH);
  TakeawayCode SLOW = ANALYSIS.takeaway("collectives-slow", Topic.BANDWIDTH);
  TakeawayCode UNFINISHED = ANALYSIS.takeaway("collectives-unfinished", Topic.BANDWIDTH);
  TakeawayCode SPREAD = ANALYSIS.takeaway("collectives-spread", Topic.BANDWIDTH);
  TakeawayCode PEAK = ANALYSIS.takeaway("collectives-peak", Topic.BANDWIDTH);
  TakeawayCode CEILING = ANALYSIS.takeaway("collectives-ceiling", Topic.WIRING);

  /** A test's verdict, from best to worst. */
  enum Health implements Labelled {
    OK,
    SLOW,
    UNFINISHED,
    WRONG;

    @Override
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Each test. The fit is time = alpha + size / bandwidth. */
  interface TestResults {
    TableSpec<?> TABLE = new TableSpec<>("collectives");
    Column<String> FILE = TABLE.text("file", ESSENTIAL);
    Column<String> COLLECTIVE = TABLE.text("collective", ESSENTIAL);
    Column<Long> RANKS = TABLE.count("ranks", USEFUL);
    Column<Long> GROUPS = TABLE.count("groups", USEFUL);
    Column<Long> HOST_COUNT = TABLE.count("hosts", USEFUL);
    Column<Boolean> FINISHED = TABLE.flag("finished", HIDDEN);
    Column<Double> PEAK_BUSBW = TABLE.number("peak_busbw", Unit.BYTES_PER_SECOND, ESSENTIAL);
    Column<Double> ALPHA = TABLE.seconds("alpha", DETAIL);
    Column<Double> BANDWIDTH = TABLE.number("bandwidth", Unit.BYTES_PER_SECOND, DETAIL);
    Column<Health> VERDICT = TABLE.text("verdict", ESSENTIAL);
    Column<Double> OF_MEDIAN = TABLE.fraction("of_median", USEFUL);
    Column<Double> SHARE = TABLE.fraction("share", USEFUL);
    Column<Double> FIT_ERROR = TABLE.fraction("fit_error", DETAIL);
    Column<Double> CEILING_BUSBW = TABLE.number("ceiling", Unit.BYTES_PER_SECOND, DETAIL);
    Column<Long> PEAK_SIZE = TABLE.integer("peak_size", Unit.BYTES, DETAIL);
    Column<Double> HALF_SIZE = TABLE.number("half_bandwidth_size", Unit.BYTES, DETAIL);
    Column<String> GPU = TABLE.text("gpu", HIDDEN);
    Column<Long> LINE = TABLE.integer("line", Unit.NONE, HIDDEN);
    Column<String> FAILURE = TABLE.text("failure", HIDDEN);

    /** What to call a test: its file, and its line if it is not the file's first. */
    static String name(Row test) {
      return test.text(FILE) + (test.number(LINE) > 1 ? ":" + test.text(LINE) : "");
    }
  }

  /** Each host that was tested with one other. A bad pair has a test that is not ok. */
  interface PairedHosts {
    TableSpec<?> TABLE = new TableSpec<>("hosts");
    Column<String> HOST = TABLE.text("host", ESSENTIAL);
    Column<Long> PAIRS = TABLE.count("pairs", ESSENTIAL);
    Column<Long> BAD_PAIRS = TABLE.count("bad_pairs", ESSENTIAL);
    Column<Boolean> SUSPECT = TABLE.flag("suspect", ESSENTIAL);
  }

  /** The worst test of each pair of hosts. */
  interface HostPairs {
    TableSpec<?> TABLE = new TableSpec<>("pairs");
    Column<String> HOST = TABLE.add(PairedHosts.HOST);
    Column<String> OTHER = TABLE.text("other", ESSENTIAL);
    Column<Double> PEAK_BUSBW = TABLE.add(TestResults.PEAK_BUSBW);
    Column<Double> OF_MEDIAN = TABLE.add(TestResults.OF_MEDIAN);
    Column<Health> VERDICT = TABLE.add(TestResults.VERDICT);
    Column<String> FILE = TABLE.add(TestResults.FILE);
  }

  /** Each row of each test, out of place. */
  interface MessageSizes {
    TableSpec<?> TABLE = new TableSpec<>("sizes");
    Column<String> FILE = TABLE.add(TestResults.FILE);
    Column<String> COLLECTIVE = TABLE.add(TestResults.COLLECTIVE);
    Column<Long> SIZE = TABLE.integer("size", Unit.BYTES, ESSENTIAL);
    Column<Double> TIME = TABLE.seconds("time", ESSENTIAL);
    Column<Double> ALGBW = TABLE.number("algbw", Unit.BYTES_PER_SECOND, USEFUL);
    Column<Double> BUSBW = TABLE.number("busbw", Unit.BYTES_PER_SECOND, ESSENTIAL);

    /** Its row in the main table, from 0. */
    Column<Long> TEST = TABLE.integer("test", Unit.NONE, HIDDEN);
  }
}
