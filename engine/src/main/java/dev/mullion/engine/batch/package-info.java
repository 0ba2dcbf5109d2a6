/** Runs the steps of a job over input that ends: all of them in this process, or one stage of them in a cluster's task. */
@NullMarked
package dev.mullion.engine.batch;

import org.jspecify.annotations.NullMarked;
