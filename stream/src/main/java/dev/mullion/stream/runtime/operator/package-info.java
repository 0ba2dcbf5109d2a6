/** The operators of the DataStream API, other than windows. */
@NullMarked
package dev.mullion.stream.runtime.operator;

import org.jspecify.annotations.NullMarked;
