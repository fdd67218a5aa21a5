/** Runs: typed columns with roles, and the groups and configurations in them. */
@NullMarked
package dev.tunelens.internal.model;

import org.jspecify.annotations.NullMarked;
