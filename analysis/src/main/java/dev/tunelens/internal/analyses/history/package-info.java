/** When runs got slower or faster, and what changed there. */
@NullMarked
package dev.tunelens.internal.analyses.history;

import org.jspecify.annotations.NullMarked;
