/** How a function is declared, and how a call of it is checked and bound. */
@NullMarked
package dev.mullion.function.definition;

import org.jspecify.annotations.NullMarked;
