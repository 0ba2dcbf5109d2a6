/** Finds large optional parts, which stay off the class path until a job needs them. */
@NullMarked
package dev.mullion.engine.plugin;

import org.jspecify.annotations.NullMarked;
