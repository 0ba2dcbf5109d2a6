package dev.mullion.conformance;

import dev.mullion.Result;
import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.conformance.RecordedCase.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells how Mullion's answer to a case differs from the recorded one, if it does. */
record Judge(RecordedCase recorded) {
    private static final double RELATIVE_TOLERANCE = 1e-12;

    Optional<String> fault(Session session) {
        try {
            Result result = session.execute(recorded.sql());
            List<Column> columns = result.schema().fields().stream()
                    .map(field -> new Column(field.name(), field.type().simpleName()))
                    .toList();
            return fault(columns, TextRows.of(result));
        } catch (MullionException error) {
            return isExpected(error.condition())
                    ? Optional.empty()
                    : Optional.of("want " + Objects.toString(recorded.error(), "rows") + ", got " + error.getMessage());
        }
    }

    private boolean isExpected(Condition condition) {
        if (recorded.error() == null) {
            return false;
        }
        // Where Spark has only a number for an error, any name will do but that of a fault in Mullion.
        return recorded.error().startsWith("_LEGACY")
                ? !condition.equals(Condition.INTERNAL_ERROR)
                : condition.name().split("\\.")[0].equals(recorded.error());
    }

    private Optional<String> fault(List<Column> columns, List<List<String>> rows) {
        if (recorded.error() != null) {
            return Optional.of("want " + recorded.error() + ", got no error");
        }
        if (recorded.files().isEmpty() && !columns.equals(recorded.columns())) {
            return Optional.of("want columns " + recorded.columns() + ", got " + columns);
        }
        if (rows.size() != recorded.rows().size()) {
            return Optional.of("want " + recorded.rows().size() + " rows, got " + rows.size());
        }
        List<List<String>> unmatched = new ArrayList<>(rows);
        for (List<String> want : recorded.rows()) {
            Optional<List<String>> match = unmatched.stream()
                    .limit(recorded.ordered() ? 1 : Long.MAX_VALUE)
                    .filter(got -> sameRow(got, want, columns))
                    .findFirst();
            if (match.isEmpty()) {
                return Optional.of("want row " + want + ", next unmatched is " + unmatched.getFirst());
            }
            unmatched.remove(match.get());
        }
        return Optional.empty();
    }

    private static boolean sameRow(List<String> got, List<String> want, List<Column> columns) {
        return got.size() == want.size()
                && IntStream.range(0, columns.size())
                        .allMatch(i -> Objects.equals(got.get(i), want.get(i))
                                || (columns.get(i).type().equals("double")
                                        && differInLastBits(got.get(i), want.get(i))));
    }

    /** The order of a sum is free, so its last bits are. Two spellings of the same number are a fault. */
    private static boolean differInLastBits(String got, String want) {
        if (got == null || want == null || !got.contains(".") || !want.contains(".")) {
            return false;
        }
        double actual = Double.parseDouble(got);
        double expected = Double.parseDouble(want);
        double allowed = RELATIVE_TOLERANCE * Math.max(Math.abs(actual), Math.abs(expected));
        return actual != expected && Math.abs(actual - expected) <= allowed;
    }
}
