/** The leading rows of each partition: Top-N and deduplication, also within windows. */
@NullMarked
package dev.mullion.engine.rank;

import org.jspecify.annotations.NullMarked;
