/** Statistics on arrays of doubles. They know nothing of tables. */
@NullMarked
package dev.tunelens.internal.stats;

import org.jspecify.annotations.NullMarked;
