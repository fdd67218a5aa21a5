/** What an analysis returns: typed tables, notes, takeaways and provenance. */
@NullMarked
package dev.tunelens.internal.findings;

import org.jspecify.annotations.NullMarked;
