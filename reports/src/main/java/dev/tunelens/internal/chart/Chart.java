package dev.tunelens.internal.chart;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.findings.Sheet;

/**
 * A figure.
 *
 * @param caption how to read it
 * @param spec plotly's data and layout, and the page's own hints on size
 * @param data what it shows, for the CSV download
 * @param wide whether it needs the page's full width
 */
public record Chart(String title, String caption, ObjectNode spec, Sheet data, boolean wide) {}
