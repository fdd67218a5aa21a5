/** What was read, each run, and distributions. */
@NullMarked
package dev.tunelens.internal.overview;

import org.jspecify.annotations.NullMarked;
