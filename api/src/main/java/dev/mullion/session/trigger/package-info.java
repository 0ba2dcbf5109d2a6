/** Runs a stream's job a trigger at a time: feeds it, moves its watermark and hands its rows to a sink. */
@NullMarked
package dev.mullion.session.trigger;

import org.jspecify.annotations.NullMarked;
