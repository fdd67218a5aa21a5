package dev.tunelens.internal.cli;

import dev.tunelens.Inputs;
import dev.tunelens.JobLog;
import dev.tunelens.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A verb that reads a job log, asks one thing of it and writes the result. */
abstract class JobLogVerb extends Verb {
  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description =
          "An sacct dump, a job table or Philly's files: a file, a folder, or - for standard input. For --from they are sacct, job-table and philly.")
  List<String> inputs = new ArrayList<>();

  @Mixin SharedFlags shared = new SharedFlags();
  @Mixin JobFlags flags = new JobFlags();
  @Mixin OutputFlags output = new OutputFlags();

  abstract Result answer(JobLog log);

  @Override
  public Integer call() throws IOException {
    output.check();
    JobLog log = flags.read(Inputs.of(inputs.toArray(String[]::new)).as(shared.format), shared);
    Result result = answer("per_job".equals(output.table) ? log.perJob() : log);
    return deliver(result, output);
  }
}
