/** The steps that a program has declared, and how they become a job. */
@NullMarked
package dev.mullion.stream.runtime.graph;

import org.jspecify.annotations.NullMarked;
