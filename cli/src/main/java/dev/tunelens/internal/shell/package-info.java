/**
 * JShell with tunelens loaded. Snippets run in this JVM, so nothing listens and the input is read
 * once.
 */
@NullMarked
package dev.tunelens.internal.shell;

import org.jspecify.annotations.NullMarked;
