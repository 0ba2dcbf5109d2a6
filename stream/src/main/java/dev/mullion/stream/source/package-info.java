/** Sources that come with Mullion. */
@NullMarked
package dev.mullion.stream.source;

import org.jspecify.annotations.NullMarked;
