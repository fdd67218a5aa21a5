/** The trace layout of Djebrouni et al. (Middleware 2023). */
@NullMarked
package dev.tunelens.internal.dml;

import org.jspecify.annotations.NullMarked;
