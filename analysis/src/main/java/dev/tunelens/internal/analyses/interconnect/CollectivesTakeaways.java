package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.Health;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.HostPairs;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.PairedHosts;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.TestResults;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** What the tables of {@code collectives} say, worst news first. */
final class CollectivesTakeaways {
  private static final int MOST_NAMED = 4;

  private final List<CitedTakeaway> all = new ArrayList<>();

  /** The length of the folder that the names of all files start with. */
  private final int shared;

  private CollectivesTakeaways(List<Row> tests) {
    String folder = tests.get(0).text(TestResults.FILE);
    do {
      folder = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
    } while (!allStartWith(tests, folder));
    shared = folder.length();
  }

  private static boolean allStartWith(List<Row> tests, String folder) {
    return tests.stream().allMatch(test -> test.text(TestResults.FILE).startsWith(folder));
  }

  private String name(Row test) {
    return TestResults.name(test).substring(shared);
  }

  /** {@code ahead} has the tests beside which the median of their peers would be slow. */
  static List<CitedTakeaway> of(
      List<Row> tests, List<Row> hosts, List<Row> pairs, List<Row> ahead) {
    CollectivesTakeaways said = new CollectivesTakeaways(tests);
    said.verdicts(tests, hosts, pairs, ahead);
    return said.all;
  }

  private void verdicts(List<Row> tests, List<Row> hosts, List<Row> pairs, List<Row> ahead) {
    String total = " of " + Words.count(tests.size(), "test");
    List<Row> wrong = with(tests, Health.WRONG);
    say(
        CollectivesSpec.WRONG,
        wrong,
        wrong.size() + total + " received wrong values: %s.",
        this::name);
    hosts(hosts, pairs);
    List<Row> slow =
        with(tests, Health.SLOW).stream()
            .sorted(Comparator.comparingDouble(row -> row.number(TestResults.OF_MEDIAN)))
            .toList();
    say(
        CollectivesSpec.SLOW,
        slow,
        slow.size() + total + (slow.size() == 1 ? " is" : " are") + " slow: %s.",
        row ->
            name(row)
                + (row.number(TestResults.OF_MEDIAN) < PeerGroup.SLOW
                    ? " (" + row.shown(TestResults.OF_MEDIAN) + " of the median)"
                    : " (" + row.shown(TestResults.SHARE) + " of the ceiling)"));
    List<Row> unfinished = with(tests, Health.UNFINISHED);
    say(
        CollectivesSpec.UNFINISHED,
        unfinished,
        unfinished.size() + total + " did not finish: %s.",
        this::name);
    say(
        CollectivesSpec.SPREAD,
        ahead,
        "The median may itself be slow, since some tests are far above it: %s.",
        row -> name(row) + " (" + row.shown(TestResults.OF_MEDIAN) + ")");
    peaks(with(tests, Health.OK));
    ceilings(tests);
  }

  private void hosts(List<Row> hosts, List<Row> pairs) {
    List<Row> suspects = hosts.stream().filter(row -> row.is(PairedHosts.SUSPECT, true)).toList();
    List<String> names = suspects.stream().map(row -> row.text(PairedHosts.HOST)).toList();
    List<Row> bad = pairs.stream().filter(row -> !row.is(HostPairs.VERDICT, Health.OK)).toList();
    List<Row> others =
        bad.stream()
            .filter(
                row ->
                    !names.contains(row.text(HostPairs.HOST))
                        && !names.contains(row.text(HostPairs.OTHER)))
            .toList();
    say(
        CollectivesSpec.HOSTS,
        suspects,
        "Check %s.\n"
            + (suspects.size() == 1 ? "It is" : "They are")
            + " in "
            + (bad.size() - others.size())
            + " of the "
            + bad.size()
            + " pairs of hosts that were slow or failed.",
        row ->
            "%s (bad with %s of its %s partners)"
                .formatted(
                    row.text(PairedHosts.HOST),
                    row.shown(PairedHosts.BAD_PAIRS),
                    row.shown(PairedHosts.PAIRS)));
    say(
        CollectivesSpec.UNEXPLAINED,
        others,
        "No single host explains %s.\nTest each end with another partner, and check the path between them.",
        row -> row.text(HostPairs.HOST) + " with " + row.text(HostPairs.OTHER));
  }

  private void peaks(List<Row> ok) {
    List<Row> compared = ok.stream().filter(row -> row.get(TestResults.OF_MEDIAN) != null).toList();
    if (!compared.isEmpty()) {
      all.add(
          CitedTakeaway.citing(
              CollectivesSpec.PEAK,
              "%s reached at least %s of the median peak of similar tests."
                  .formatted(
                      Words.count(compared.size(), "test"), NumberText.percent(PeerGroup.SLOW)),
              compared));
    }
    List<Row> alone =
        ok.stream()
            .filter(
                row -> row.get(TestResults.OF_MEDIAN) == null && row.get(TestResults.SHARE) == null)
            .toList();
    say(
        CollectivesSpec.PEAK,
        alone,
        "With no similar test and no ceiling to compare with, ok means only finished for %s.",
        row -> name(row) + " (peak " + row.shown(TestResults.PEAK_BUSBW) + ")");
  }

  private void ceilings(List<Row> tests) {
    List<Row> bound =
        tests.stream()
            .filter(row -> row.get(TestResults.SHARE) != null)
            .sorted(Comparator.comparingDouble(row -> row.number(TestResults.SHARE)))
            .toList();
    boolean above = bound.stream().anyMatch(row -> row.number(TestResults.SHARE) > 1);
    say(
        CollectivesSpec.CEILING,
        bound,
        "Of the ceiling that NVLink sets, %s.\nHealthy machines reach about four fifths with large messages."
            + (above
                ? " A switch that adds numbers itself can pass it; otherwise check that the matrix is this host's."
                : ""),
        row ->
            "%s reached %s (%s of %s)"
                .formatted(
                    name(row),
                    row.shown(TestResults.SHARE),
                    row.shown(TestResults.PEAK_BUSBW),
                    row.shown(TestResults.CEILING_BUSBW)));
    say(
        CollectivesSpec.CEILING,
        tests.stream().filter(row -> row.number(TestResults.CEILING_BUSBW) == 0).toList(),
        "The GPUs of %s have no NVLink ring, so PCIe sets the speed.\ntopology --pick finds the best set.",
        this::name);
  }

  /** Says the sentence, with the first rows listed in place of its %s, if there are any. */
  private void say(TakeawayCode code, List<Row> rows, String sentence, Function<Row, String> item) {
    if (!rows.isEmpty()) {
      all.add(
          CitedTakeaway.citing(
              code,
              sentence.formatted(Words.list(rows.stream().map(item).toList(), MOST_NAMED)),
              rows));
    }
  }

  private static List<Row> with(List<Row> tests, Health health) {
    return tests.stream().filter(row -> row.is(TestResults.VERDICT, health)).toList();
  }
}
