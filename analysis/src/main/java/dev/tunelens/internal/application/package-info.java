/** What is kept of a Spark application once its log has been read. */
@NullMarked
package dev.tunelens.internal.application;

import org.jspecify.annotations.NullMarked;
