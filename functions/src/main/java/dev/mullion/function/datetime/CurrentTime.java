package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP_NTZ;

import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Literal;
import java.util.List;

/** The functions that read the clock. Each is a literal made from the query's one instant. */
final class CurrentTime {
    private CurrentTime() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.named("current_date", "curdate")
                        .arguments(0)
                        .doc("The date in the session's zone when the query started.")
                        .example("current_date()")
                        .naming(Naming.CALL.as("current_date"))
                        .scalar(call -> new Literal(
                                call.context().zone().date(call.context().now()), DATE)),
                FunctionDefinition.named("current_timestamp", "now")
                        .arguments(0)
                        .doc("The instant when the query started.")
                        .example("current_timestamp()")
                        .scalar(call -> new Literal(call.context().now(), TIMESTAMP)),
                FunctionDefinition.named("proctime")
                        .arguments(0)
                        .doc("The processing time: when a stream's row passes, or else when the query started.")
                        .example("proctime()")
                        .scalar(call -> new Literal(call.context().now(), TIMESTAMP)),
                FunctionDefinition.named("localtimestamp")
                        .arguments(0)
                        .doc("The wall-clock time in the session's zone when the query started.")
                        .example("localtimestamp()")
                        .scalar(call -> new Literal(
                                call.context().zone().toLocal(call.context().now()), TIMESTAMP_NTZ)),
                FunctionDefinition.named("current_timezone")
                        .arguments(0)
                        .doc("The session's time zone.")
                        .example("current_timezone()")
                        .scalar(call -> Literal.of(call.context().zone().id())));
    }
}
