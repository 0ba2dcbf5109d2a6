package dev.mullion;

import java.util.Optional;

/**
 * What happened in a query that its rows do not show.
 *
 * @param unparsedValues how many values became NULL because a datetime function could not parse them. They are
 *     counted only while {@code spark.sql.ansi.enabled} is not set.
 * @param unparsedExample why one of them was refused
 */
public record RunReport(long unparsedValues, Optional<String> unparsedExample) {}
