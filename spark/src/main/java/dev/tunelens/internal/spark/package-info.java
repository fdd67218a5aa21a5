/**
 * What runs inside Spark. One jar serves Spark 3.5 on Scala 2.12 and Spark 4 on 2.13, so nothing
 * here may call a method whose signature differs between them, such as most that use {@code Seq}.
 */
@NullMarked
package dev.tunelens.internal.spark;

import org.jspecify.annotations.NullMarked;
