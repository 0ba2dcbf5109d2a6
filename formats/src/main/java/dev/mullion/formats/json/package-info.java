/** JSON to vectors and back, for files, messages and the JSON functions alike. */
@NullMarked
package dev.mullion.formats.json;

import org.jspecify.annotations.NullMarked;
