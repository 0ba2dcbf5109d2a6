package dev.mullion.function.encoded;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.csv.CsvStrings;
import dev.mullion.formats.csv.CsvValue;
import dev.mullion.formats.csv.write.CsvEncoder;
import dev.mullion.formats.csv.write.CsvStyle;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Converts between one line of CSV and a struct. */
public final class CsvFunctions {
    private CsvFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                named("to_csv")
                        .arguments(1, 2)
                        .doc("Writes a struct as a line of CSV. A map of options may follow.")
                        .example("to_csv(named_struct('id', 7, 'name', 'lamp, red'))")
                        .naming(Arguments.BY_FIRST)
                        .scalar(CsvFunctions::toCsv),
                named("from_csv")
                        .arguments(2, 3)
                        .doc(
                                "Reads a line of CSV as a struct of the given schema, with NULL for what does not fit. A map of options may follow.")
                        .example("from_csv('7;lamp', 'id INT, name STRING', map('sep', ';'))")
                        .naming(Arguments.BY_FIRST)
                        .scalar(CsvFunctions::fromCsv),
                named("schema_of_csv")
                        .arguments(1, 2)
                        .doc("Gives the type of a constant line of CSV, in the form that from_csv takes.")
                        .example("schema_of_csv('7,lamp,2024-02-29')")
                        .naming(Arguments.BY_FIRST)
                        .scalar(call -> Arguments.spelled(new CsvStrings(options(call, Arguments.options(call, 1)))
                                .typeOf(Arguments.example(call, Arguments.TEXT)))));
    }

    private static FormatOptions options(Invocation call, Map<String, String> written) {
        return CsvStyle.options(written, call.context().settings());
    }

    private static Expression fromCsv(Invocation call) {
        if (!(Arguments.schema(call, 1) instanceof StructType schema)) {
            throw Arguments.INVALID_SCHEMA
                    .sub("NON_STRUCT_TYPE")
                    .error("The schema of from_csv must list columns, as 'id INT, name STRING' does.");
        }
        for (Field field : schema.fields()) {
            if (!CsvValue.canRead(field.type())) {
                throw Condition.UNSUPPORTED_DATATYPE.error(
                        "The field %s has the type %s, which CSV cannot hold.",
                        field.name(), field.type().sql());
            }
        }
        FormatOptions options = options(call, Arguments.options(call, 2));
        Kernel kernel = new FromCsv(schema, Arguments.mode(call, options), options);
        return Call.of(call.name(), schema, kernel, call.exactly(0, ScalarType.STRING));
    }

    private static Expression toCsv(Invocation call) {
        Map<String, String> written = Arguments.options(call, 1);
        written.putIfAbsent("ignoreleadingwhitespace", "true");
        written.putIfAbsent("ignoretrailingwhitespace", "true");
        FormatOptions options = options(call, written);
        if (call.type(0) == ScalarType.NULL) {
            return new Literal(null, ScalarType.STRING);
        }
        if (!(call.type(0) instanceof StructType schema) || schema.fields().isEmpty() || schema.holdsVariant()) {
            throw call.mismatch(0, "a struct with fields and no VARIANT");
        }
        StructType spelled = (StructType) CsvTexts.spelled(schema);
        // Spark writes a very small decimal with an exponent, as a cast does without ANSI mode.
        BindContext context = new BindContext(
                options.settings().with(Settings.ANSI, "false"),
                options.zone(),
                call.context().now());
        Kernel kernel = new ToCsv(spelled, CsvStyle.of(options), options);
        return Call.of(call.name(), ScalarType.STRING, kernel, Casts.explicit(call.argument(0), spelled, context));
    }

    private record FromCsv(StructType schema, Mode mode, FormatOptions options) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return new CsvStrings(options).parse(Arguments.texts(arguments, Arguments.TEXT), schema, mode);
        }
    }

    private record ToCsv(StructType schema, CsvStyle style, FormatOptions options) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            StructVector structs = (StructVector) arguments.column(0).flatten();
            int size = structs.size();
            Vector[] texts = new Vector[structs.fields().size()];
            Arrays.setAll(
                    texts,
                    i -> CsvTexts.of(structs.field(i), schema.fields().get(i).type(), options));
            BytesVector lines = new CsvEncoder(style, schema.names()).encode(new Batch(size, texts));
            int ending = Bytes.of(style.lineBreak()).length();
            BytesBuilder out = new BytesBuilder(size);
            for (int row = 0; row < size; row++) {
                out.append(lines.data(), lines.offsets()[row], lines.offsets()[row + 1] - ending);
                out.endRow();
            }
            // A line with nothing on it is NULL.
            boolean mayBeBlank = texts.length == 1
                    && style.nullText().isEmpty()
                    && !style.quoting().always();
            return out.build(
                    Nulls.union(structs.nulls(), mayBeBlank ? structs.field(0).nulls() : null, size));
        }

        @Override
        public boolean addsNulls() {
            return true;
        }
    }
}
