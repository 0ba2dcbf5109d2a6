/** Functions and operators on dates, timestamps and intervals. */
@NullMarked
package dev.mullion.function.datetime;

import org.jspecify.annotations.NullMarked;
