/** Flink's type hints. Programs may give them, and Mullion needs none. */
@NullMarked
package dev.mullion.stream.type;

import org.jspecify.annotations.NullMarked;
