/** The DataStream API: an environment, and the streams that a program builds in it. */
@NullMarked
package dev.mullion.stream;

import org.jspecify.annotations.NullMarked;
