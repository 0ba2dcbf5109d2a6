/** Cuts a script into statements, and words errors in terms of the script's lines. */
@NullMarked
package dev.mullion.cli.script;

import org.jspecify.annotations.NullMarked;
