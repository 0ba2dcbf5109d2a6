/** What a connector gives the engine to read. */
@NullMarked
package dev.mullion.engine.source;

import org.jspecify.annotations.NullMarked;
