/** The command line that {@code bin/mullion} starts. */
@NullMarked
package dev.mullion.cli;

import org.jspecify.annotations.NullMarked;
