/** Every analysis that applies to some runs, as a report needs them. */
@NullMarked
package dev.tunelens.internal.survey;

import org.jspecify.annotations.NullMarked;
