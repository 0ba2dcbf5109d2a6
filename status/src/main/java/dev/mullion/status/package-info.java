/** The status page. {@link dev.mullion.status.StatusPage} is its one class for programs. */
@NullMarked
package dev.mullion.status;

import org.jspecify.annotations.NullMarked;
