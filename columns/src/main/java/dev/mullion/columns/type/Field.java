package dev.mullion.columns.type;

import java.io.Serializable;

/** A named part of a struct, or a column of a table. */
public record Field(String name, DataType type, boolean nullable) implements Serializable {}
