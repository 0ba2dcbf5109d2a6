/** Finds, checks and decompresses pages, and decodes their bytes into stored values. */
@NullMarked
package dev.mullion.formats.parquet.page;

import org.jspecify.annotations.NullMarked;
