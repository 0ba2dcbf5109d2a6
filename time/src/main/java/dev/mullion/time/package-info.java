/** Calendar and zone arithmetic on dates as days, and timestamps as microseconds, since 1970. */
@NullMarked
package dev.mullion.time;

import org.jspecify.annotations.NullMarked;
