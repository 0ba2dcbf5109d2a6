package dev.mullion.function.general.format;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.SMALLINT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TINYINT;
import static dev.mullion.formats.lines.TextErrors.shown;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Preparer;
import java.util.ArrayList;
import java.util.Formatter;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kernel that fills a template of {@link Formatter}. The types are those of all its arguments. */
record Printf(List<DataType> types) implements Kernel {
    static List<FunctionDefinition> definitions() {
        return List.of(named("format_string", "printf")
                .argumentsFrom(1)
                .doc("Fills a template with values, as Java's String.format does. A date is its days since 1970, "
                        + "and a timestamp its microseconds.")
                .example("format_string('%s costs %.2f', 'tea', 2.5D)")
                .scalar(Printf::bind));
    }

    private static Expression bind(Invocation call) {
        List<Expression> arguments = new ArrayList<>(List.of(call.argument(0, STRING)));
        for (Expression value : call.arguments().subList(1, call.count())) {
            DataType type = value.type();
            boolean isPrimitive =
                    type.isNumeric() || type == BOOLEAN || type.layout() == Layout.INT || type.layout() == Layout.LONG;
            arguments.add(isPrimitive ? value : Casts.explicit(value, STRING, call.context()));
        }
        Call filled = Call.of(
                call.name(),
                STRING,
                new Printf(arguments.stream().map(Expression::type).toList()),
                arguments);
        return arguments.getFirst().nullable() ? filled : filled.neverNull();
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        Preparer.Column<String> templates = Templates.CHECKED.prepare(arguments.column(0), null);
        boolean[] nulls = templates.nulls();
        @Nullable Object[] values = new Object[types.size() - 1];
        StringBuilder text = new StringBuilder();
        Formatter formatter = new Formatter(new Limited(text), Locale.US);
        BytesBuilder out = BatchLimit.text(arguments.size());
        for (int row = 0; row < arguments.size(); row++) {
            if (nulls == null || !nulls[row]) {
                for (int i = 1; i < types.size(); i++) {
                    values[i - 1] = box(arguments.column(i), row, types.get(i));
                }
                text.setLength(0);
                fill(formatter, templates.get(row), values);
                out.append(text.toString());
            }
            out.endRow();
        }
        return out.build(nulls);
    }

    /** The box of a small type matters: it decides how many digits a negative hexadecimal number or a float has. */
    private static @Nullable Object box(Vector values, int row, DataType type) {
        Object value = Values.get(values, row, type);
        return switch (value) {
            case Integer number when type == TINYINT -> Byte.valueOf(number.byteValue());
            case Integer number when type == SMALLINT -> Short.valueOf(number.shortValue());
            case Double number when type == FLOAT -> Float.valueOf(number.floatValue());
            case null, default -> value;
        };
    }

    private static void fill(Formatter formatter, String template, @Nullable Object[] values) {
        try {
            formatter.format(template, values);
        } catch (IllegalFormatException e) {
            throw Condition.INVALID_FORMAT
                    .error(
                            "The template %s is not valid or does not fit its values: %s.",
                            shown(template), e.getMessage())
                    .hint("Each field needs a value: an integer for %d, a DOUBLE or DECIMAL for %f, anything for %s.");
        }
    }

    /** A template of many fields can outgrow the heap within one call of the formatter. */
    private record Limited(StringBuilder text) implements Appendable {
        @Override
        public Appendable append(CharSequence part) {
            BatchLimit.check((long) text.length() + part.length(), 1);
            text.append(part);
            return this;
        }

        @Override
        public Appendable append(CharSequence whole, int start, int end) {
            text.append(whole, start, end);
            return this;
        }

        @Override
        public Appendable append(char character) {
            text.append(character);
            return this;
        }
    }

    /** Checks what Formatter would report badly, or not before the heap is full. */
    private static final class Templates {
        static final Preparer<String> CHECKED = new Preparer<>(Templates::check);

        private static final Pattern FIELD = Pattern.compile("%(?:%|(\\d++\\$)?+[-#+ 0,(<]*+(\\d*+)\\.?+0*+(\\d*+))");
        private static final int MAX_WIDTH_DIGITS = 6;

        private static String check(String template) {
            for (Matcher field = FIELD.matcher(template); field.find(); ) {
                if ("0$".equals(field.group(1))) {
                    throw Condition.INVALID_PARAMETER_VALUE
                            .sub("ZERO_INDEX")
                            .error("The template %s names value 0. The first is 1$.", shown(template));
                }
                if (Math.max(field.end(2) - field.start(2), field.end(3) - field.start(3)) > MAX_WIDTH_DIGITS) {
                    throw Condition.LIMIT_EXCEEDED.error(
                            "The field %s is a million characters wide or more.", field.group());
                }
            }
            return template;
        }
    }
}
