/** Where files lie. Those in HDFS and S3 get a {@link java.nio.file.Path} too, so one code serves all places. */
@NullMarked
package dev.mullion.connector.files.location;

import org.jspecify.annotations.NullMarked;
