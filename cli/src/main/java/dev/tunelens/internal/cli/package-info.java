/** The verbs. This is the only code that prints or exits. */
@NullMarked
package dev.tunelens.internal.cli;

import org.jspecify.annotations.NullMarked;
