/** Result sets, and SQL values as JDBC's classes. */
@NullMarked
package dev.mullion.driver.result;

import org.jspecify.annotations.NullMarked;
