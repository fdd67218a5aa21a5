/** The HTML page: one file that needs no network. */
@NullMarked
package dev.tunelens.internal.page;

import org.jspecify.annotations.NullMarked;
