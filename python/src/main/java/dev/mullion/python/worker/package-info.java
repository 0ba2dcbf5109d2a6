/** The Python processes, and what is said to them. Their program is the resource folder {@code mullion_worker}. */
@NullMarked
package dev.mullion.python.worker;

import org.jspecify.annotations.NullMarked;
