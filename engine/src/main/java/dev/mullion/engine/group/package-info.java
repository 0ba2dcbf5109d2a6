/** The step that hands whole groups to a program's function. */
@NullMarked
package dev.mullion.engine.group;

import org.jspecify.annotations.NullMarked;
