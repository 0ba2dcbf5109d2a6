/** Reading, copying and hashing a program's own objects. */
@NullMarked
package dev.mullion.stream.runtime.object;

import org.jspecify.annotations.NullMarked;
