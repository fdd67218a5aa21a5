/** How many machines to use: the tables and takeaways of {@code scaling}. */
@NullMarked
package dev.tunelens.internal.scaling;

import org.jspecify.annotations.NullMarked;
