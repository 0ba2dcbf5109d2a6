/** What the server keeps for each client between its calls. */
@NullMarked
package dev.mullion.connect.session;

import org.jspecify.annotations.NullMarked;
