package dev.mullion.engine.job;

import dev.mullion.function.kernel.UnparsedValues;

/** What a finished job has to say beside its rows. */
public record JobReport(UnparsedValues unparsed) {}
