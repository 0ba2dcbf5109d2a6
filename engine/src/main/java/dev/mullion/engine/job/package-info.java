/** A serializable graph of operators and exchanges, and what runs it. */
@NullMarked
package dev.mullion.engine.job;

import org.jspecify.annotations.NullMarked;
