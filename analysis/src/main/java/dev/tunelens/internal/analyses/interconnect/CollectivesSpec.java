package dev.tunelens.internal.analyses.interconnect;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.interconnect.Collectives.PairedHost;
import dev.tunelens.internal.analyses.interconnect.Collectives.TestTiming;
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
    TableSpec<CheckedTest> TABLE = new TableSpec<>("collectives");
    Column<String> FILE = TABLE.text("file", ESSENTIAL, c -> c.test().file());
    Column<String> COLLECTIVE = TABLE.text("collective", ESSENTIAL, c -> c.test().collective());
    Column<Long> RANKS = TABLE.count("ranks", USEFUL, CheckedTest::ranks);
    Column<Long> GROUPS = TABLE.count("groups", USEFUL, CheckedTest::groups);
    Column<Long> HOST_COUNT = TABLE.count("hosts", USEFUL, CheckedTest::hostCount);
    Column<Boolean> FINISHED = TABLE.flag("finished", HIDDEN, c -> c.test().finished());
    Column<Double> PEAK_BUSBW =
        TABLE.number("peak_busbw", Unit.BYTES_PER_SECOND, ESSENTIAL, c -> c.test().peak());
    Column<Double> ALPHA = TABLE.seconds("alpha", DETAIL, c -> c.fit().alpha());
    Column<Double> BANDWIDTH =
        TABLE.number("bandwidth", Unit.BYTES_PER_SECOND, DETAIL, c -> c.fit().bandwidth());
    Column<Health> VERDICT = TABLE.text("verdict", ESSENTIAL, CheckedTest::health);
    Column<Double> OF_MEDIAN = TABLE.fraction("of_median", USEFUL, CheckedTest::ofMedian);
    Column<Double> SHARE = TABLE.fraction("share", USEFUL, CheckedTest::share);
    Column<Double> FIT_ERROR = TABLE.fraction("fit_error", DETAIL, c -> c.fit().error());
    Column<Double> CEILING_BUSBW =
        TABLE.number("ceiling", Unit.BYTES_PER_SECOND, DETAIL, CheckedTest::ceiling);
    Column<Long> PEAK_SIZE = TABLE.integer("peak_size", Unit.BYTES, DETAIL, CheckedTest::peakSize);
    Column<Double> HALF_SIZE =
        TABLE.number("half_bandwidth_size", Unit.BYTES, DETAIL, c -> c.fit().halfSize());
    Column<String> GPU = TABLE.text("gpu", HIDDEN, c -> c.test().gpu());
    Column<Long> LINE = TABLE.integer("line", Unit.NONE, HIDDEN, c -> c.test().line());
    Column<String> FAILURE = TABLE.text("failure", HIDDEN, c -> c.test().failure());

    /** What to call a test: its file, and its line if it is not the file's first. */
    static String name(Row test) {
      return test.text(FILE) + (test.number(LINE) > 1 ? ":" + test.text(LINE) : "");
    }
  }

  /** Each host that was tested with one other. A bad pair has a test that is not ok. */
  interface PairedHosts {
    TableSpec<PairedHost> TABLE = new TableSpec<>("hosts");
    Column<String> HOST = TABLE.text("host", ESSENTIAL, PairedHost::name);
    Column<Long> PAIRS = TABLE.count("pairs", ESSENTIAL, PairedHost::pairs);
    Column<Long> BAD_PAIRS = TABLE.count("bad_pairs", ESSENTIAL, PairedHost::badPairs);
    Column<Boolean> SUSPECT = TABLE.flag("suspect", ESSENTIAL, PairedHost::suspect);
  }

  /** The worst test of each pair of hosts. */
  interface HostPairs {
    TableSpec<CheckedTest> TABLE = new TableSpec<>("pairs");
    Column<String> HOST = TABLE.add(PairedHosts.HOST, c -> c.test().hosts().get(0));
    Column<String> OTHER = TABLE.text("other", ESSENTIAL, c -> c.test().hosts().get(1));
    Column<Double> PEAK_BUSBW = TABLE.add(TestResults.PEAK_BUSBW, c -> c.test().peak());
    Column<Double> OF_MEDIAN = TABLE.add(TestResults.OF_MEDIAN, CheckedTest::ofMedian);
    Column<Health> VERDICT = TABLE.add(TestResults.VERDICT, CheckedTest::health);
    Column<String> FILE = TABLE.add(TestResults.FILE, c -> c.test().file());
  }

  /** Each row of each test, out of place. */
  interface MessageSizes {
    TableSpec<TestTiming> TABLE = new TableSpec<>("sizes");
    Column<String> FILE = TABLE.add(TestResults.FILE, t -> t.test().file());
    Column<String> COLLECTIVE = TABLE.add(TestResults.COLLECTIVE, t -> t.test().collective());
    Column<Long> SIZE = TABLE.integer("size", Unit.BYTES, ESSENTIAL, t -> t.timing().size());
    Column<Double> TIME = TABLE.seconds("time", ESSENTIAL, t -> t.timing().time());
    Column<Double> ALGBW =
        TABLE.number("algbw", Unit.BYTES_PER_SECOND, USEFUL, t -> t.timing().algbw());
    Column<Double> BUSBW =
        TABLE.number("busbw", Unit.BYTES_PER_SECOND, ESSENTIAL, t -> t.timing().busbw());

    /** Its row in the main table, from 0. */
    Column<Long> TEST = TABLE.integer("test", Unit.NONE, HIDDEN, TestTiming::index);
  }
}
