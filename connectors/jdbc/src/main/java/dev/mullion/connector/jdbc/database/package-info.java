/** Reaching a database: drivers, connections, names, and errors that show no password. */
@NullMarked
package dev.mullion.connector.jdbc.database;

import org.jspecify.annotations.NullMarked;
