/** The embedded metastore, which keeps its tables and what it knows of them in one folder. */
@NullMarked
package dev.mullion.connector.files.warehouse;

import org.jspecify.annotations.NullMarked;
