/** The Python functions in a client's plans and commands. */
@NullMarked
package dev.mullion.connect.udf;

import org.jspecify.annotations.NullMarked;
