/** Writes rows as the files of a folder, or as one file. */
@NullMarked
package dev.mullion.connector.files.write;

import org.jspecify.annotations.NullMarked;
