package dev.tunelens.internal.model;

import java.nio.file.Path;
import java.util.List;

/**
 * One input, as it was read.
 *
 * @param name as the user gave it
 * @param files the local files that were read, which must never be overwritten
 */
public record Origin(String name, String format, List<Path> files, long bytes) {}
