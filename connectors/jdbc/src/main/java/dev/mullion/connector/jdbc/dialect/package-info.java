/** What differs between databases: their types, how values travel, and a few statements. */
@NullMarked
package dev.mullion.connector.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
