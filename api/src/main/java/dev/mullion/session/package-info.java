/** The inner parts of a session, which are not public API: its settings, views, caches, stores and connectors, and what runs its plans. */
@NullMarked
package dev.mullion.session;

import org.jspecify.annotations.NullMarked;
