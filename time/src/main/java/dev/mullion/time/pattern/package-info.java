/** Datetime patterns, compiled to steps over UTF-8 bytes. */
@NullMarked
package dev.mullion.time.pattern;

import org.jspecify.annotations.NullMarked;
