/** The connectors that need nothing outside the process: datagen, print and blackhole. */
@NullMarked
package dev.mullion.connector.builtin;

import org.jspecify.annotations.NullMarked;
