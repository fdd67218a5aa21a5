package dev.tunelens.internal;

import dev.tunelens.internal.analyses.Analysis;
import dev.tunelens.internal.analyses.cluster.JobAnalysisInput;
import dev.tunelens.internal.analyses.cluster.JobOptions;
import dev.tunelens.internal.analyses.compare.CompareSpec;
import dev.tunelens.internal.analyses.describe.Describe;
import dev.tunelens.internal.analyses.describe.DescribeSpec;
import dev.tunelens.internal.analyses.history.HistorySpec;
import dev.tunelens.internal.analyses.history.RunHistory;
import dev.tunelens.internal.analyses.impact.Impact;
import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.interconnect.Collectives;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec;
import dev.tunelens.internal.analyses.interconnect.InterconnectOptions;
import dev.tunelens.internal.analyses.interconnect.Topology;
import dev.tunelens.internal.analyses.interconnect.TopologySpec;
import dev.tunelens.internal.analyses.jobs.ClusterUsage;
import dev.tunelens.internal.analyses.jobs.JobsSpec;
import dev.tunelens.internal.analyses.latency.Latency;
import dev.tunelens.internal.analyses.latency.LatencyOptions;
import dev.tunelens.internal.analyses.latency.LatencySpec;
import dev.tunelens.internal.analyses.paper.PaperSpec;
import dev.tunelens.internal.analyses.queries.Queries;
import dev.tunelens.internal.analyses.queries.QueriesSpec;
import dev.tunelens.internal.analyses.recommend.Recommend;
import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.analyses.replay.Replay;
import dev.tunelens.internal.analyses.replay.ReplaySpec;
import dev.tunelens.internal.analyses.report.BothEnds;
import dev.tunelens.internal.analyses.report.Coordinates;
import dev.tunelens.internal.analyses.report.ReportAnalyses;
import dev.tunelens.internal.analyses.report.Timelines;
import dev.tunelens.internal.analyses.runs.RunsSpec;
import dev.tunelens.internal.analyses.runs.RunsTable;
import dev.tunelens.internal.analyses.scaling.Scaling;
import dev.tunelens.internal.analyses.scaling.ScalingSpec;
import dev.tunelens.internal.analyses.search.NearTopSpec;
import dev.tunelens.internal.analyses.search.Search;
import dev.tunelens.internal.analyses.search.SearchSpec;
import dev.tunelens.internal.analyses.stages.Stages;
import dev.tunelens.internal.analyses.stages.StagesSpec;
import dev.tunelens.internal.analyses.strategies.Strategies;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec;
import dev.tunelens.internal.analyses.suggest.Suggest;
import dev.tunelens.internal.analyses.suggest.SuggestSpec;
import dev.tunelens.internal.analyses.summary.Summary;
import dev.tunelens.internal.analyses.summary.SummarySpec;
import dev.tunelens.internal.analyses.workloads.Workloads;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.load.RunLoader;
import dev.tunelens.internal.load.dml.ResourceSamples;
import dev.tunelens.internal.load.interconnect.InterconnectLoader;
import dev.tunelens.internal.load.joblogs.JobLoader;
import dev.tunelens.internal.load.requests.RequestLoader;
import dev.tunelens.internal.model.interconnect.InterconnectLogs;
import dev.tunelens.internal.model.jobs.Jobs;
import dev.tunelens.internal.model.requests.RequestFiles;
import dev.tunelens.internal.model.runs.Runs;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The list of input kinds, and of each one's analyses. Each loader has the list of its formats. */
public final class InputKinds {
  public static final InputKind<Runs, AnalysisInput> RUNS =
      new InputKind<>(
          "runs",
          "",
          new RunLoader(RunLoader.FORMATS),
          runs -> new AnalysisInput(runs, AnalysisOptions.DEFAULT),
          InputKinds::ofRuns);

  public static final InputKind<Jobs, JobAnalysisInput> JOBS =
      new InputKind<>(
          "jobs",
          "a cluster's job log. Use jobs, replay or report, or in Java JobLog.read.",
          new JobLoader(Map.of()),
          jobs -> new JobAnalysisInput(jobs, jobs.all(), JobOptions.DEFAULT),
          InputKinds::ofJobs);

  public static final InputKind<RequestFiles, LatencyOptions> REQUESTS =
      new InputKind<>(
          "requests",
          "a log of requests. Use latency or report, or in Java RequestLog.read.",
          new RequestLoader(Map.of()),
          LatencyOptions::new,
          () -> List.of(Analysis.of(LatencySpec.ANALYSIS, q -> true, (q, names) -> Latency.of(q))));

  public static final InputKind<InterconnectLogs, InterconnectOptions> INTERCONNECT =
      new InputKind<>(
          "interconnect",
          "the output of nccl-tests or nvidia-smi. Use collectives, topology or report, or in Java Interconnect.read.",
          new InterconnectLoader(),
          InterconnectOptions::new,
          InputKinds::ofInterconnect);

  /**
   * In the order in which they are asked. Runs come last, as nearly any table can pass for them.
   */
  public static final List<InputKind<?, ?>> ALL = List.of(REQUESTS, JOBS, INTERCONNECT, RUNS);

  private InputKinds() {}

  private static List<Analysis<AnalysisInput>> ofRuns() {
    return List.of(
        Analysis.of(DescribeSpec.ANALYSIS, input -> true, Describe::of),
        Analysis.of(
            HistorySpec.ANALYSIS,
            RunHistory::applies,
            (q, metrics) -> RunHistory.of(q, metrics, Double.NaN)),
        new Analysis<>(ImpactSpec.ANALYSIS, InputKinds::hasRivals, InputKinds::impact),
        Analysis.of(
            StrategiesSpec.ANALYSIS,
            q -> hasRivals(q) && Strategies.applies(q),
            Strategies::forReport),
        new Analysis<>(RecommendSpec.ANALYSIS, InputKinds::hasRivals, InputKinds::recommend),
        Analysis.of(SearchSpec.ANALYSIS, Search::applies, Search::of),
        Analysis.of(
            SuggestSpec.ANALYSIS,
            Suggest::applies,
            (q, metrics) -> Suggest.of(q, metrics, Suggest.USUAL_COUNT)),
        Analysis.of(
            ScalingSpec.ANALYSIS, q -> hasRivals(q) && Scaling.applies(q), Scaling::ofTimes),
        Analysis.of(SummarySpec.ANALYSIS, InputKinds::hasRivals, Summary::of),
        Analysis.of(
            StagesSpec.ANALYSIS,
            q -> Stages.applies(q.runs()),
            (q, metrics) -> Stages.of(q, null, List.of())),
        Analysis.of(
            QueriesSpec.ANALYSIS,
            q -> Queries.applies(q.runs()),
            (q, metrics) -> Queries.of(q, false)),
        Analysis.of(RunsSpec.ANALYSIS, input -> true, RunsTable::forReport),
        Analysis.notInReports(WorkloadsSpec.ANALYSIS),
        Analysis.notInReports(BothEnds.ANALYSIS),
        Analysis.notInReports(ReportAnalyses.ANALYSIS),
        Analysis.notInReports(NearTopSpec.ANALYSIS),
        Analysis.notInReports(CompareSpec.ANALYSIS),
        Analysis.notInReports(PaperSpec.ANALYSIS));
  }

  private static List<Analysis<JobAnalysisInput>> ofJobs() {
    return List.of(
        Analysis.of(JobsSpec.ANALYSIS, input -> true, InputKinds::usage),
        Analysis.of(ReplaySpec.ANALYSIS, input -> true, Replay::of));
  }

  private static List<Analysis<InterconnectOptions>> ofInterconnect() {
    return List.of(
        Analysis.of(
            CollectivesSpec.ANALYSIS,
            q -> !q.logs.tests().isEmpty(),
            (q, names) -> Collectives.of(q)),
        Analysis.of(
            TopologySpec.ANALYSIS,
            q -> !q.logs.matrices().isEmpty(),
            (q, names) -> Topology.of(q, null)));
  }

  /** One Spark application has nothing to be ranked against, and nor has a history. */
  private static boolean hasRivals(AnalysisInput input) {
    return (input.runs().size() > 1 || !Stages.applies(input.runs())) && !RunHistory.isAll(input);
  }

  private static Findings usage(JobAnalysisInput input, List<String> policies) {
    Replay.check(policies);
    return ClusterUsage.of(input);
  }

  private static List<Findings> recommend(AnalysisInput input, List<String> metrics) {
    if (BothEnds.applies(input, metrics)) {
      return List.of(BothEnds.of(input, metrics));
    }
    Findings chosen = Recommend.of(input, metrics);
    Timelines timelines = new Timelines(input, ResourceSamples::bytes, ResourceSamples::read);
    return Stream.concat(Stream.of(chosen), timelines.of(chosen).stream()).toList();
  }

  private static List<Findings> impact(AnalysisInput input, List<String> metrics) {
    Findings impact = Impact.of(input, metrics);
    return Stream.concat(
            Stream.of(impact, Coordinates.of(input, impact)),
            Workloads.beside(input, metrics, impact).stream())
        .toList();
  }
}
