package dev.tunelens.internal.analyses.history;

import dev.tunelens.internal.findings.Gate;

/** What the gate found in one metric of one series. */
record TrackCheck(Track track, Gate.Finding finding) {}
