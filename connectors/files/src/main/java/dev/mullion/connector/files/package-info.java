/** Tables over a file, a folder or a glob of Parquet, CSV, JSON or text files. */
@NullMarked
package dev.mullion.connector.files;

import org.jspecify.annotations.NullMarked;
