/** The choice between this process and a cluster. */
@NullMarked
package dev.mullion.engine.runner;

import org.jspecify.annotations.NullMarked;
