/** Turns a plan into a job. */
@NullMarked
package dev.mullion.engine.build;

import org.jspecify.annotations.NullMarked;
