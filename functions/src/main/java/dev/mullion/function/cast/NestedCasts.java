package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.STRING;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The casts of arrays, maps and structs, which convert each part. */
final class NestedCasts {
    private static final long USUAL_TEXT_BYTES = 16;

    private NestedCasts() {}

    static Optional<Expression> convert(Expression value, DataType type, Conversion conversion) {
        DataType from = value.type();
        if (type != STRING) {
            return convertParts(value, type, conversion::of);
        }
        return convertParts(
                        value,
                        withTextParts(from),
                        (part, text) -> part.type() == ScalarType.VARIANT
                                ? Optional.of(VariantCasts.asPart(part))
                                : conversion.of(part, text))
                .map(parts -> Conversion.total(parts, STRING, new NestedText(from instanceof MapType)));
    }

    private static Optional<Expression> convertParts(
            Expression value, DataType type, BiFunction<Expression, DataType, Optional<Expression>> cast) {
        DataType from = value.type();
        List<Field> sources = parts(from);
        List<Field> targets = parts(type);
        if (from.getClass() != type.getClass() || sources.size() != targets.size()) {
            return Optional.empty();
        }
        List<Formula> formulas = new ArrayList<>();
        boolean changes = false;
        for (int i = 0; i < sources.size(); i++) {
            Field target = targets.get(i);
            Column part =
                    Formula.parameter(0, sources.get(i).type(), sources.get(i).nullable());
            Expression converted = cast.apply(part, target.type()).orElse(null);
            if (converted == null || (converted.nullable() && !target.nullable())) {
                return Optional.empty();
            }
            changes |= !converted.equals(part) && !converted.equals(Conversion.unchanged(part, target.type()));
            formulas.add(new Formula(List.of(part), converted));
        }
        return Optional.of(
                changes
                        ? Conversion.total(value, type, new EachPart(formulas, type))
                        : Conversion.unchanged(value, type));
    }

    /** An array's element, a map's key and value, or a struct's fields. Other types have no parts. */
    static List<Field> parts(DataType type) {
        return switch (type) {
            case ArrayType array -> List.of(new Field("element", array.element(), array.containsNull()));
            case MapType map -> map.entry().fields();
            case StructType struct -> struct.fields();
            default -> List.of();
        };
    }

    /** A type of the same kind as the nested {@code type}, with other {@link #parts}. */
    static DataType withParts(DataType type, List<Field> parts) {
        if (type instanceof StructType) {
            return new StructType(parts);
        }
        Field last = parts.getLast();
        return type instanceof MapType
                ? new MapType(parts.getFirst().type(), last.type(), last.nullable())
                : new ArrayType(last.type(), last.nullable());
    }

    private static DataType withTextParts(DataType type) {
        return withParts(
                type,
                parts(type).stream()
                        .map(part -> new Field(part.name(), STRING, true))
                        .toList());
    }

    /** Applies a formula to each part. What is stored under a null row is left out, so that it cannot fail. */
    private record EachPart(List<Formula> formulas, DataType type) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            FlatVector values = arguments.column(0).flatten();
            if (values instanceof StructVector structs) {
                return convertFields(structs, failures);
            }
            ArrayVector arrays = Elements.compact((ArrayVector) values);
            FlatVector elements = arrays.elements();
            if (formulas.getLast().body().type() == STRING) {
                BatchLimit.check(USUAL_TEXT_BYTES * elements.size(), arrays.size());
            }
            Vector converted = type instanceof MapType
                    ? convertFields((StructVector) elements, failures)
                    : convert(0, elements, failures);
            return new ArrayVector(arrays.size(), converted, arrays.offsets(), arrays.nulls());
        }

        private StructVector convertFields(StructVector structs, Failures failures) {
            List<Vector> fields = new ArrayList<>();
            for (int i = 0; i < formulas.size(); i++) {
                fields.add(convert(i, structs.field(i), failures));
            }
            return new StructVector(structs.size(), fields, structs.nulls());
        }

        private Vector convert(int part, Vector values, Failures failures) {
            Formula formula = formulas.get(part);
            return values.size() == 0
                    ? Values.empty(formula.body().type())
                    : formula.apply(new Batch(values.size(), values), failures);
        }
    }
}
