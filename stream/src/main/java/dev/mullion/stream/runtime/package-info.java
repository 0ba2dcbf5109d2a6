/** What the operators of the DataStream API are made of. Not for programs. */
@NullMarked
package dev.mullion.stream.runtime;

import org.jspecify.annotations.NullMarked;
