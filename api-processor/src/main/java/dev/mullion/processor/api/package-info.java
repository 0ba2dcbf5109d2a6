/** Derives the class {@code functions} of the DataFrame API from the function table, at compile time. */
@NullMarked
package dev.mullion.processor.api;

import org.jspecify.annotations.NullMarked;
