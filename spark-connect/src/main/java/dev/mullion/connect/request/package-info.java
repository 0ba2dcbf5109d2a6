/** Answers each kind of request. */
@NullMarked
package dev.mullion.connect.request;

import org.jspecify.annotations.NullMarked;
