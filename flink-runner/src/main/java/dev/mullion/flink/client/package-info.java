/** The client's side of a job: submitting it, watching it and reading its rows. */
@NullMarked
package dev.mullion.flink.client;

import org.jspecify.annotations.NullMarked;
