/** Reads and writes Hive's delimited text, as its LazySimpleSerDe lays rows out. */
@NullMarked
package dev.mullion.connector.files.hivetext;

import org.jspecify.annotations.NullMarked;
