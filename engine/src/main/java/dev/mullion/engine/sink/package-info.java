/** What a connector gives the engine to write. */
@NullMarked
package dev.mullion.engine.sink;

import org.jspecify.annotations.NullMarked;
