/** Python functions as entries of the function table and as steps of a plan. */
@NullMarked
package dev.mullion.python.udf;

import org.jspecify.annotations.NullMarked;
