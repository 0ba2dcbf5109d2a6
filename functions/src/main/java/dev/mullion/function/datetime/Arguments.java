package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP_NTZ;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.time.Zone;

/** Rules for arguments that several datetime functions share. */
final class Arguments {
    private Arguments() {}

    static boolean isTimestamp(DataType type) {
        return type == TIMESTAMP || type == TIMESTAMP_NTZ;
    }

    /** A TIMESTAMP_NTZ as it is, and anything else as a TIMESTAMP. */
    static Expression anyTimestamp(Invocation call, int index) {
        return call.argument(index, call.type(index) == TIMESTAMP_NTZ ? TIMESTAMP_NTZ : TIMESTAMP);
    }

    /** The zone whose wall clock shows the timestamp's fields. */
    static Zone zoneOf(Expression timestamp, BindContext context) {
        return timestamp.type() == TIMESTAMP_NTZ ? Zone.UTC : context.zone();
    }
}
