/** The settings of a session. */
@NullMarked
package dev.mullion.columns.setting;

import org.jspecify.annotations.NullMarked;
