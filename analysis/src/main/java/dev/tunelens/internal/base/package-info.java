/** What every other package needs: refusals, notes, wording, safe output. */
@NullMarked
package dev.tunelens.internal.base;

import org.jspecify.annotations.NullMarked;
