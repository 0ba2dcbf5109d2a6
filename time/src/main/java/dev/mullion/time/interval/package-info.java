/** Year-month, day-time and calendar intervals, and their text. */
@NullMarked
package dev.mullion.time.interval;

import org.jspecify.annotations.NullMarked;
