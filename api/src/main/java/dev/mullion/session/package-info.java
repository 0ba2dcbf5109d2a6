/** The inner parts of a session, which are not public API: its settings, views and connectors. */
@NullMarked
package dev.mullion.session;

import org.jspecify.annotations.NullMarked;
