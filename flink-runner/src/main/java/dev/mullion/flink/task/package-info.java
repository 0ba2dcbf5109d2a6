/** What the tasks of all jobs need on a TaskManager. */
@NullMarked
package dev.mullion.flink.task;

import org.jspecify.annotations.NullMarked;
