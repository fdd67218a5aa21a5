/** The sections of a report. They arrange findings, and compute nothing. */
@NullMarked
package dev.tunelens.internal.sections;

import org.jspecify.annotations.NullMarked;
