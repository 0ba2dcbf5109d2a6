/** Runs a job on the threads of this process. */
@NullMarked
package dev.mullion.engine.local;

import org.jspecify.annotations.NullMarked;
