/** What the verbs share: one estimate of each configuration, and one choice of a winner. */
@NullMarked
package dev.tunelens.internal.estimate;

import org.jspecify.annotations.NullMarked;
