/** The graph of a running stream, which the local runner hosts as a whole and a cluster in stages. */
@NullMarked
package dev.mullion.engine.stream;

import org.jspecify.annotations.NullMarked;
