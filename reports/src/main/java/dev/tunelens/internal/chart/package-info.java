/** Figures as plotly JSON, with the table that each one shows. */
@NullMarked
package dev.tunelens.internal.chart;

import org.jspecify.annotations.NullMarked;
