package dev.mullion.planner.catalog;

import dev.mullion.columns.type.DataType;

/** What a connector knows about each row beside its columns, such as the offset of a message. */
public record MetadataField(String key, DataType type, boolean isWritable) {}
