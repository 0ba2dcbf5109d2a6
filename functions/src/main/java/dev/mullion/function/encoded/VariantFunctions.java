package dev.mullion.function.encoded;

import static dev.mullion.columns.type.ScalarType.VARIANT;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.json.BadJson;
import dev.mullion.formats.json.VariantJson;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.variant.VariantParts;
import dev.mullion.formats.variant.VariantSchema;
import dev.mullion.formats.variant.VariantWriter;
import dev.mullion.formats.variant.Variants;
import dev.mullion.function.cast.VariantCasts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.generator.GeneratorFunctions;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.util.List;
import org.apache.parquet.variant.Variant;

/** Makes VARIANT values and takes them apart. */
public final class VariantFunctions {
    private static final String ORDER = "parse_json('{\"id\": 7, \"tags\": [\"new\", null]}')";
    private static final Naming BY_VALUE_AND_PATH = (name, arguments) -> Naming.CALL.of(name, arguments.subList(0, 2));
    private static final StructType PART =
            new StructType().add("key", ScalarType.STRING).add("value", VARIANT, false);

    private VariantFunctions() {}

    public static List<FunctionDefinition> definitions() {
        String explode = "Gives a row of pos, key and value for each field or element of a VARIANT.";
        return List.of(
                named("parse_json")
                        .doc("Reads JSON text as a VARIANT. An object may not have a key twice.")
                        .example(ORDER)
                        .scalar(VariantFunctions::parse),
                named("try_parse_json")
                        .doc("As parse_json, but text that it refuses gives NULL.")
                        .example("try_parse_json('{\"id\": ')")
                        .scalar(call -> parse(call).onFailure(OnFailure.NULL)),
                named("variant_get")
                        .arguments(2, 3)
                        .doc(
                                "Gives the part of a VARIANT at a path of .key, ['key'] and [index] steps after $, or NULL if there is none. A type to cast it to may follow.")
                        .example("variant_get(" + ORDER + ", '$.tags[0]', 'string')")
                        .naming(BY_VALUE_AND_PATH)
                        .scalar(call -> get(call, true)),
                named("try_variant_get")
                        .arguments(2, 3)
                        .doc("As variant_get, but what cannot be cast gives NULL.")
                        .example("try_variant_get(" + ORDER + ", '$.tags[0]', 'int')")
                        .naming(BY_VALUE_AND_PATH)
                        .scalar(call -> get(call, false)),
                named("is_variant_null")
                        .doc("Tells whether a VARIANT is JSON's null. A SQL NULL is not.")
                        .example("is_variant_null(parse_json('null'))")
                        .scalar(call -> Call.of(call.name(), ScalarType.BOOLEAN, new IsNull(), call.exactly(0, VARIANT))
                                .neverNull()),
                named("schema_of_variant")
                        .doc("Gives the type of the value in a VARIANT.")
                        .example("schema_of_variant(" + ORDER + ")")
                        .scalar(call ->
                                Call.of(call.name(), ScalarType.STRING, new Schema(), call.exactly(0, VARIANT))),
                named("to_variant_object")
                        .doc("Converts a struct, an array or a map with string keys to a VARIANT.")
                        .example("to_variant_object(named_struct('id', 7, 'day', DATE '2024-02-29'))")
                        .scalar(VariantFunctions::toObject),
                named("variant_explode")
                        .parameter("input")
                        .doc(explode)
                        .example("variant_explode(" + ORDER + ")")
                        .generator(VariantFunctions::explode),
                named("variant_explode_outer")
                        .parameter("input")
                        .doc(explode + " A value without any gives one row of NULLs.")
                        .example("variant_explode_outer(parse_json('[]'))")
                        .generator(GeneratorFunctions.outer(VariantFunctions::explode)));
    }

    private static Call parse(Invocation call) {
        return Call.of(call.name(), VARIANT, new Parse(), call.exactly(0, ScalarType.STRING));
    }

    private static Expression get(Invocation call, boolean raises) {
        DataType type = call.count() == 2 ? VARIANT : Arguments.schema(call, 2);
        List<Expression> arguments = List.of(call.exactly(0, VARIANT), call.exactly(1, ScalarType.STRING));
        if (!VariantWriter.takes(type)) {
            throw uncastable(VARIANT, type);
        }
        return VariantCasts.get(call.name(), arguments, type, call.context().zone(), raises);
    }

    private static Expression toObject(Invocation call) {
        if (!call.type(0).isNested() || !VariantWriter.takes(call.type(0))) {
            throw uncastable(call.type(0), VARIANT);
        }
        return VariantCasts.encode(call.name(), call.argument(0));
    }

    private static MullionException uncastable(DataType from, DataType to) {
        return Invocation.DATATYPE_MISMATCH
                .sub("CAST_WITHOUT_SUGGESTION")
                .error("%s cannot be converted to %s here.", from.sql(), to.sql());
    }

    private static Expression explode(Invocation call) {
        return GeneratorFunctions.numbered(
                Call.of(call.name(), new ArrayType(PART, false), new Explode(), call.exactly(0, VARIANT)));
    }

    private record Parse() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            BytesVector texts = Arguments.texts(arguments, Arguments.TEXT);
            VariantJson json = new VariantJson();
            BytesBuilder out = new BytesBuilder(texts.size());
            boolean[] nulls = new boolean[texts.size()];
            for (int row = 0; row < nulls.length; row++) {
                nulls[row] = texts.isNull(row);
                try {
                    if (!nulls[row]) {
                        json.parse(texts.get(row), out);
                    }
                } catch (BadJson fault) {
                    if (failures.onFailure() == OnFailure.RAISE) {
                        throw fault.at(TextErrors.shown(texts.get(row))).hint("try_parse_json gives NULL instead.");
                    }
                    nulls[row] = true;
                }
                out.endRow();
            }
            return out.build(Nulls.ifAny(nulls, nulls.length));
        }
    }

    private interface OfVariants extends Kernel {
        Vector apply(BytesVector variants);

        @Override
        default Vector apply(Batch arguments, Failures failures) {
            return Variants.checked(
                    () -> apply((BytesVector) arguments.column(0).flatten()));
        }
    }

    private record IsNull() implements OfVariants {
        @Override
        public Vector apply(BytesVector variants) {
            boolean[] results = new boolean[variants.size()];
            for (int row = 0; row < results.length; row++) {
                results[row] =
                        !variants.isNull(row) && Variants.get(variants, row).getType() == Variant.Type.NULL;
            }
            return new BooleanVector(results.length, results, null);
        }
    }

    private record Schema() implements OfVariants {
        @Override
        public Vector apply(BytesVector variants) {
            BytesBuilder out = new BytesBuilder(variants.size());
            VariantSchema last = new VariantSchema();
            Bytes text = Bytes.of(last.sql());
            for (int row = 0; row < variants.size(); row++) {
                if (!variants.isNull(row)) {
                    VariantSchema schema = new VariantSchema();
                    schema.add(Variants.get(variants, row));
                    // Rows mostly have one type, and spelling it costs more than finding it.
                    text = schema.isSameAs(last) ? text : Bytes.of(schema.sql());
                    last = schema;
                    out.append(text);
                }
                out.endRow();
            }
            return out.build(variants.nulls());
        }
    }

    private record Explode() implements OfVariants {
        @Override
        public Vector apply(BytesVector variants) {
            VariantParts parts =
                    new VariantParts(variants.size(), Variants::toVector, BatchLimit.forRows(variants.size()));
            for (int row = 0; row < variants.size(); row++) {
                parts.addRow(variants.isNull(row) ? null : Variants.get(variants, row));
            }
            Vector values = parts.values();
            return new ArrayVector(
                    variants.size(),
                    new StructVector(values.size(), List.of(parts.keys(), values), null),
                    parts.offsets(),
                    variants.nulls());
        }
    }
}
