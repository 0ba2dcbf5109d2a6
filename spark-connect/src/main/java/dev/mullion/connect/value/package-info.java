/** Types, constants, rows and errors in the protocol's form. */
@NullMarked
package dev.mullion.connect.value;

import org.jspecify.annotations.NullMarked;
