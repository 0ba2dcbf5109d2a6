/** The annotation processor that writes a vector loop for each row function. */
@NullMarked
package dev.mullion.processor;

import org.jspecify.annotations.NullMarked;
