/** The JDBC driver: its connections and statements. */
@NullMarked
package dev.mullion.driver;

import org.jspecify.annotations.NullMarked;
