/** Runs the Python and Java programs of {@code mullion submit}. */
@NullMarked
package dev.mullion.cli.submit;

import org.jspecify.annotations.NullMarked;
