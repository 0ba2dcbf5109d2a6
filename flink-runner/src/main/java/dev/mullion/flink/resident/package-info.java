/** Keeps a client's classes loaded and compiled on a TaskManager from one job to the next. Nothing here uses the rest of Mullion. */
@NullMarked
package dev.mullion.flink.resident;

import org.jspecify.annotations.NullMarked;
