/** Chooses a loader for each input. */
@NullMarked
package dev.tunelens.internal.load;

import org.jspecify.annotations.NullMarked;
