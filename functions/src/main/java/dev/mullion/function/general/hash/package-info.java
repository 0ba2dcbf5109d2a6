/** Checksums, digests, hashes of rows, and encryption. */
@NullMarked
package dev.mullion.function.general.hash;

import org.jspecify.annotations.NullMarked;
