/** Builds DataFrames from the client's plans, with the calls of the Java API. */
@NullMarked
package dev.mullion.connect.plan;

import org.jspecify.annotations.NullMarked;
