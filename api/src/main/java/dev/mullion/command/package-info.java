/** Carries out the statements about databases, tables, views, functions and caches. */
@NullMarked
package dev.mullion.command;

import org.jspecify.annotations.NullMarked;
