/** The file sink of the DataStream API, with Flink's names. */
@NullMarked
package dev.mullion.connector.files.datastream;

import org.jspecify.annotations.NullMarked;
