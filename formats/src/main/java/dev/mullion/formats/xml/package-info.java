/** XML in strings: read by the JDK's parser, typed, and written. */
@NullMarked
package dev.mullion.formats.xml;

import org.jspecify.annotations.NullMarked;
