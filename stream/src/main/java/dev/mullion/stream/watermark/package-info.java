/** How elements get their event time, and how far it has come. */
@NullMarked
package dev.mullion.stream.watermark;

import org.jspecify.annotations.NullMarked;
