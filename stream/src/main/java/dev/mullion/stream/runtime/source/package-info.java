/** The sources of the DataStream API, and how their elements become batches. */
@NullMarked
package dev.mullion.stream.runtime.source;

import org.jspecify.annotations.NullMarked;
