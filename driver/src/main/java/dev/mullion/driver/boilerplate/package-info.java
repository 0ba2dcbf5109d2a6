/** The overloads and refusals that JDBC's interfaces demand, kept apart from the logic. */
@NullMarked
package dev.mullion.driver.boilerplate;

import org.jspecify.annotations.NullMarked;
