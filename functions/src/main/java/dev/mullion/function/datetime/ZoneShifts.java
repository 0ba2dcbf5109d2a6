package dev.mullion.function.datetime;

import static dev.mullion.function.definition.SqlType.TIMESTAMP;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Prepared;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;

/** Moving a wall-clock time from one zone to another. */
final class ZoneShifts {
    private ZoneShifts() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> all = new ArrayList<>(ZoneShiftsLoops.definitions());
        all.add(FunctionDefinition.named("convert_timezone")
                .arguments(2, 3)
                .doc(
                        "What the second zone's clock shows when the first's shows a time. The first defaults to the session's.")
                .example("convert_timezone('Europe/Paris', 'Asia/Tokyo', TIMESTAMP_NTZ '2024-02-29 13:45:00')")
                .naming((name, arguments) -> name + (arguments.size() == 2 ? "(current_timezone(), " : "(")
                        + String.join(", ", arguments) + ")")
                .scalar(ZoneShifts::bindConvert));
        return all;
    }

    private static Expression bindConvert(Invocation call) {
        int last = call.count() - 1;
        return Call.of(
                call.name(),
                ScalarType.TIMESTAMP_NTZ,
                ZoneShiftsLoops.convert(),
                last == 2
                        ? call.argument(0, ScalarType.STRING)
                        : Literal.of(call.context().zone().id()),
                call.argument(last - 1, ScalarType.STRING),
                call.argument(last, ScalarType.TIMESTAMP_NTZ));
    }

    static Zone zone(String id) {
        return Zone.of(id);
    }

    @Loop
    static long convert(@Prepared("zone") Zone source, @Prepared("zone") Zone target, long local) {
        return target.toLocal(source.toInstant(local));
    }

    @Scalar(
            name = "from_utc_timestamp",
            returns = TIMESTAMP,
            doc = "Shifts a timestamp by a zone's offset, so that in UTC it reads as that zone's wall clock.",
            example = "from_utc_timestamp(TIMESTAMP '2024-02-29 13:45:00', 'Asia/Tokyo')")
    static long fromUtc(@Sql(TIMESTAMP) long instant, @Prepared("zone") Zone zone) {
        return zone.toLocal(instant);
    }

    @Scalar(
            name = "to_utc_timestamp",
            returns = TIMESTAMP,
            doc = "Takes a timestamp's reading in UTC as a zone's wall clock, and gives that instant.",
            example = "to_utc_timestamp(TIMESTAMP '2024-02-29 13:45:00', 'Asia/Tokyo')")
    static long toUtc(@Sql(TIMESTAMP) long local, @Prepared("zone") Zone zone) {
        return zone.toInstant(local);
    }
}
