/** XML in strings, read by the JDK's parser. */
@NullMarked
package dev.mullion.formats.xml;

import org.jspecify.annotations.NullMarked;
