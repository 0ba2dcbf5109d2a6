package dev.mullion.stream.function;

import java.io.Serializable;

/** A program's own code in a job. It is serialized only to make the copies that parallel instances need. */
public interface Function extends Serializable {}
