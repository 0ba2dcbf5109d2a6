/** The connectors that need no library and no files: datagen, rate, socket, print and blackhole. */
@NullMarked
package dev.mullion.connector.builtin;

import org.jspecify.annotations.NullMarked;
