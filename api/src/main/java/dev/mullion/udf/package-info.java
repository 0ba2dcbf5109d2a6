/** Code that a program brings into a query: functions of values, of vectors and of groups. */
@NullMarked
package dev.mullion.udf;

import org.jspecify.annotations.NullMarked;
