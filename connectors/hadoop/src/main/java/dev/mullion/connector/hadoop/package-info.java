/** HDFS and S3 as stores of files, through Hadoop's clients. */
@NullMarked
package dev.mullion.connector.hadoop;

import org.jspecify.annotations.NullMarked;
