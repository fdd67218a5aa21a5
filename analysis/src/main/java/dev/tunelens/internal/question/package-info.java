/** What analyses share: the runs with the user's choices, noise, baselines and constraints. */
@NullMarked
package dev.tunelens.internal.question;

import org.jspecify.annotations.NullMarked;
