/** What a person at a terminal gets: a prompt with history and completion, and a progress bar. */
@NullMarked
package dev.mullion.cli.shell;

import org.jspecify.annotations.NullMarked;
