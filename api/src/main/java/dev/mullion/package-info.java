/** What programs use: a {@link dev.mullion.Session} runs SQL and gives results. */
@NullMarked
package dev.mullion;

import org.jspecify.annotations.NullMarked;
