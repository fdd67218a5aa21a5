/** What carries over from one workload to another. */
@NullMarked
package dev.tunelens.internal.analyses.workloads;

import org.jspecify.annotations.NullMarked;
