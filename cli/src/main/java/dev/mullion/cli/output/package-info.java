/** Writes results in the command line's formats. */
@NullMarked
package dev.mullion.cli.output;

import org.jspecify.annotations.NullMarked;
