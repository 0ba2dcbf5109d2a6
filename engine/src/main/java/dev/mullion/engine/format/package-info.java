/** The formats of declared tables under Flink's option names, which the connectors of files and messages share. */
@NullMarked
package dev.mullion.engine.format;

import org.jspecify.annotations.NullMarked;
