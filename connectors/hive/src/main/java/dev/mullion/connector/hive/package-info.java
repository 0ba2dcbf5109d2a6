/** What Hive's metastore and its functions have in common. */
@NullMarked
package dev.mullion.connector.hive;

import org.jspecify.annotations.NullMarked;
