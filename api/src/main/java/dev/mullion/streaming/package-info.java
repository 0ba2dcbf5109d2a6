/** What a program sees of Structured Streaming: triggers, running queries and their progress. */
@NullMarked
package dev.mullion.streaming;

import org.jspecify.annotations.NullMarked;
