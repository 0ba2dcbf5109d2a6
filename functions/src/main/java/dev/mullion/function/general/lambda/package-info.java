/** Functions that apply a lambda to the elements of arrays or the entries of maps. */
@NullMarked
package dev.mullion.function.general.lambda;

import org.jspecify.annotations.NullMarked;
