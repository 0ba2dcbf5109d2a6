package dev.mullion.function.general.format;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.function.datetime.Formatting;
import dev.mullion.function.decimal.DecimalTypes;
import dev.mullion.function.decimal.Widened;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.general.encoding.BinaryFormat;
import dev.mullion.function.kernel.OnFailure;
import java.util.List;
import java.util.Locale;

/** Declares and binds {@code to_char} and {@code to_number}. */
final class PatternFunctions {
    private PatternFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("to_char", "to_varchar")
                        .arguments(2)
                        .doc("Writes a number in a pattern of to_number, with # for digits that do not fit; a date or "
                                + "timestamp as date_format does; or a binary value in 'hex', 'base64' or 'utf-8'.")
                        .example("to_char(-1234.5, '9,999.99MI')")
                        .naming(new ToCharNaming())
                        .scalar(PatternFunctions::bindToChar),
                named("to_number")
                        .arguments(2)
                        .doc(
                                "Reads a decimal in a pattern: 9 is a digit that may be missing, 0 one that may not, G or a comma "
                                        + "parts groups, D or a point starts the fraction, $ is itself, S a sign, MI a minus, and PR "
                                        + "stands for angle brackets around a negative number.")
                        .example("to_number('-$1,234.50', 'S$9,999.99')")
                        .scalar(call -> bindToNumber(call, OnFailure.RAISE)),
                named("try_to_number")
                        .arguments(2)
                        .doc("Is to_number, but gives NULL for a string that does not fit the pattern.")
                        .example("try_to_number('12345', '999')")
                        .scalar(call -> bindToNumber(call, OnFailure.NULL)));
    }

    private static Expression bindToChar(Invocation call) {
        if (call.type(0).isDatetime()) {
            return Formatting.bindDateFormat(call);
        }
        if (call.type(0) == BINARY) {
            return BinaryFormat.bindToChar(call);
        }
        DecimalType type = call.type(0).isNumeric() ? DecimalTypes.of(call.type(0)) : DecimalTypes.DEFAULT;
        Expression value = call.argument(0, type);
        return call.constant(1, STRING) instanceof String pattern
                ? Widened.call(
                        call.name(), STRING, NumberPrinterLoops.print(type.scale(), NumberPattern.of(pattern)), value)
                : new Literal(null, STRING);
    }

    private static Expression bindToNumber(Invocation call, OnFailure onFailure) {
        Expression text = call.argument(0, STRING);
        if (!(call.constant(1, STRING) instanceof String written)) {
            return new Literal(null, new DecimalType(10, 0));
        }
        NumberPattern pattern = NumberPattern.of(written);
        int precision = pattern.wholeDigits() + pattern.scale();
        if (precision > DecimalType.MAX_PRECISION) {
            throw Condition.DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION.error(
                    "The pattern has %d digits, and a decimal at most %d.", precision, DecimalType.MAX_PRECISION);
        }
        DecimalType type = new DecimalType(precision, pattern.scale());
        return Widened.call(call.name(), type, NumberReaderLoops.read(pattern), text)
                .onFailure(onFailure);
    }

    /** Spark names the column after the function that does the work for the value's type. */
    private static final class ToCharNaming implements Naming {
        @Override
        public String of(String name, List<String> arguments) {
            return CALL.of("to_char", arguments);
        }

        @Override
        public String of(String name, List<String> arguments, List<DataType> types) {
            if (types.getFirst() != BINARY) {
                return types.getFirst().isDatetime() ? CALL.of("date_format", arguments) : of(name, arguments);
            }
            String format = arguments.getLast().toLowerCase(Locale.ROOT);
            return format.equals("hex") || format.equals("base64")
                    ? CALL.of(format, arguments.subList(0, 1))
                    : CALL.of(name, arguments);
        }
    }
}
