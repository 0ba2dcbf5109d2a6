/** The catalog as calls to a Hive Metastore. */
@NullMarked
package dev.mullion.connector.hive.metastore;

import org.jspecify.annotations.NullMarked;
