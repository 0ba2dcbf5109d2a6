package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP_NTZ;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Relabel;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.definition.Strictness;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.function.kernel.Prepared;
import dev.mullion.function.kernel.Screened;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import dev.mullion.time.pattern.DatetimeParser;
import java.util.List;

/** Dates and timestamps from text: by a datetime pattern if there is one, and otherwise as a cast reads it. */
final class Parsing {
    private Parsing() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                cast("date", DATE),
                cast("timestamp", TIMESTAMP),
                converter("to_date", DATE, Strictness.PARSING),
                converter("to_timestamp", TIMESTAMP, Strictness.PARSING),
                Epoch.orFromCount(converter("to_timestamp_ltz", TIMESTAMP, Strictness.PARSING)),
                converter("to_timestamp_ntz", TIMESTAMP_NTZ, Strictness.PARSING),
                converter("try_to_date", DATE, Strictness.NEVER),
                converter("try_to_timestamp", TIMESTAMP, Strictness.NEVER),
                toSeconds("unix_timestamp", 0, " With no argument, those of the query's start."),
                toSeconds("to_unix_timestamp", 1, ""));
    }

    private static FunctionDefinition cast(String name, DataType type) {
        return FunctionDefinition.named(name)
                .doc("Casts a value to " + type.sql() + ".")
                .example(name + "('2024-02-29 13:45')")
                .naming((called, arguments) -> arguments.getFirst())
                .scalar(call -> Casts.explicit(call.argument(0), type, call.context()));
    }

    private static FunctionDefinition converter(String name, DataType type, Strictness strictness) {
        return FunctionDefinition.named(name)
                .arguments(1, 2)
                .doc("Reads a " + type.sql() + " by a datetime pattern, or without one as a cast does."
                        + (strictness == Strictness.NEVER ? " Text that does not match gives null." : ""))
                .example(name + "('29/02/2024 13:45', 'dd/MM/yyyy HH:mm')")
                .scalar(call -> convert(call, type, strictness.onFailure(call.context())));
    }

    private static FunctionDefinition toSeconds(String name, int leastArguments, String note) {
        return FunctionDefinition.named(name)
                .arguments(leastArguments, 2)
                .doc("The seconds since 1970-01-01 00:00 UTC of a date, a timestamp or text in a pattern." + note)
                .example(name + "('2024-02-29', 'yyyy-MM-dd')")
                .naming(Naming.withDefaults(0, "current_timestamp()", Formatting.DEFAULT_PATTERN))
                .scalar(Parsing::bindSeconds);
    }

    private static Expression convert(Invocation call, DataType type, OnFailure onFailure) {
        BindContext context = call.context();
        boolean direct = call.type(0).isDatetime()
                || (call.count() == 1 && type == TIMESTAMP && call.type(0).isNumeric());
        Expression value = direct ? call.argument(0) : call.argument(0, STRING);
        if (call.count() == 1) {
            boolean strictNumber = direct && onFailure == OnFailure.COUNTED_NULL;
            return Casts.convert(value, type, context, strictNumber ? OnFailure.RAISE : onFailure);
        }
        DataType parsed = type == DATE ? TIMESTAMP : type;
        return Casts.explicit(byPattern(call, value, call.argument(1, STRING), parsed, onFailure), type, context);
    }

    private static Expression bindSeconds(Invocation call) {
        if (call.count() == 0) {
            return Literal.of(wholeSeconds(call.context().now()));
        }
        Expression value = call.type(0).isDatetime() ? call.argument(0) : call.exactly(0, STRING);
        Expression pattern = call.count() == 2 ? call.argument(1, STRING) : Literal.of(Formatting.DEFAULT_PATTERN);
        Expression instant =
                byPattern(call, value, pattern, TIMESTAMP, call.context().onUnparsed());
        return toWholeSeconds(call.name(), instant);
    }

    static Expression toWholeSeconds(String function, Expression instant) {
        return Call.of(function, BIGINT, ParsingLoops.wholeSeconds(), instant);
    }

    /** A date or timestamp ignores the pattern. Spark then keeps its microseconds, whether or not it has a zone. */
    private static Expression byPattern(
            Invocation call, Expression value, Expression pattern, DataType type, OnFailure onFailure) {
        if (value.type() != STRING) {
            return Relabel.as(type, value.type() == DATE ? Casts.explicit(value, TIMESTAMP, call.context()) : value);
        }
        Zone zone = call.context().zone();
        Kernel kernel = type == TIMESTAMP
                ? new Screened(ParsingLoops.matches(zone), ParsingLoops.parse(zone))
                : new Screened(ParsingLoops.matchesLocal(), ParsingLoops.parseLocal());
        return Call.of(call.name(), type, kernel, value, pattern).onFailure(onFailure);
    }

    static DatetimeParser parser(String pattern) {
        return DatetimeParser.of(pattern);
    }

    @Loop
    static long parse(Bytes text, @Prepared("parser") DatetimeParser parser, @Fixed Zone zone) {
        return checked(parser.tryParse(text.array(), text.start(), text.end(), zone), text, parser);
    }

    @Loop
    static long parseLocal(Bytes text, @Prepared("parser") DatetimeParser parser) {
        return checked(parser.tryParseLocal(text.array(), text.start(), text.end()), text, parser);
    }

    @Loop
    static boolean matches(Bytes text, @Prepared("parser") DatetimeParser parser, @Fixed Zone zone) {
        return parser.tryParse(text.array(), text.start(), text.end(), zone) != Micros.INVALID;
    }

    @Loop
    static boolean matchesLocal(Bytes text, @Prepared("parser") DatetimeParser parser) {
        return parser.tryParseLocal(text.array(), text.start(), text.end()) != Micros.INVALID;
    }

    private static long checked(long micros, Bytes text, DatetimeParser parser) {
        if (micros == Micros.INVALID) {
            throw parser.mismatch(text.array(), text.start(), text.end());
        }
        return micros;
    }

    /** Rounds toward zero, unlike {@code unix_seconds}. */
    @Loop
    static long wholeSeconds(long instant) {
        return instant / Micros.PER_SECOND;
    }
}
