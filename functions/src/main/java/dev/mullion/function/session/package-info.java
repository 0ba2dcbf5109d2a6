/** Functions that describe the session, and those that stop a query. */
@NullMarked
package dev.mullion.function.session;

import org.jspecify.annotations.NullMarked;
