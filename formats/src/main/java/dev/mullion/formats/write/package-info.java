/** What the writers of all formats have in common. */
@NullMarked
package dev.mullion.formats.write;

import org.jspecify.annotations.NullMarked;
