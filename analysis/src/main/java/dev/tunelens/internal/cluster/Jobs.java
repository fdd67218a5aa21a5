package dev.tunelens.internal.cluster;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.model.Origin;
import java.util.List;

/** A job log as it was read, with its jobs in the order of its files. */
public record Jobs(
    List<Job> all, Telemetry telemetry, List<Origin> origins, List<Notice> notices) {}
