package dev.mullion.connector.files.datastream;

/** A folder, which may be in HDFS or S3. It stands in for Flink's class; {@link FileSink} takes Java's too. */
public record Path(String location) {}
