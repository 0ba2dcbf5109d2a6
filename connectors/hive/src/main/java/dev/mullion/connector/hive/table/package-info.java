/** How Hive and Spark describe a table or a view in the metastore. */
@NullMarked
package dev.mullion.connector.hive.table;

import org.jspecify.annotations.NullMarked;
