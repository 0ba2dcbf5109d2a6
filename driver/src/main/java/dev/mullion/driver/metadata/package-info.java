/** What tools learn of the catalog and of the engine. */
@NullMarked
package dev.mullion.driver.metadata;

import org.jspecify.annotations.NullMarked;
