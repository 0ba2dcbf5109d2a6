/** What the planner knows of streams: which plans are streams, and which of their columns tell time. */
@NullMarked
package dev.mullion.planner.stream;

import org.jspecify.annotations.NullMarked;
