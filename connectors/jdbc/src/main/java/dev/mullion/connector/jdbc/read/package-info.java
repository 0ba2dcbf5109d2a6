/** Scans and lookups, with the work that the database can safely take over. */
@NullMarked
package dev.mullion.connector.jdbc.read;

import org.jspecify.annotations.NullMarked;
