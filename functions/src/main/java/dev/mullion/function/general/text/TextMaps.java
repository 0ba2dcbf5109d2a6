package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.MapType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.general.nested.MapMaker;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.Arrays;
import java.util.List;

/** Reads a map from text that lists its entries. */
final class TextMaps {
    private TextMaps() {}

    static List<FunctionDefinition> definitions() {
        return List.of(named("str_to_map")
                .arguments(1, 3)
                .doc(
                        "Cuts a string into entries, and each into a key and a value, at two regular expressions: by default a comma and a colon.")
                .example("str_to_map('a=1;b=2', ';', '=')")
                .naming(Naming.withDefaults(1, ",", ":"))
                .scalar(TextMaps::bind));
    }

    private static Expression bind(Invocation call) {
        MapType type = new MapType(STRING, STRING, true);
        return Call.of(
                call.name(),
                type,
                new Parse(MapMaker.of(type, call)),
                call.exactly(0, STRING),
                call.count() > 1 ? call.exactly(1, STRING) : Literal.of(","),
                call.count() > 2 ? call.exactly(2, STRING) : Literal.of(":"));
    }

    private record Parse(MapMaker maker) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            Vector texts = arguments.column(0).flatten().withNulls(Nulls.inAny(arguments));
            ArrayVector entries = split(texts, arguments.column(1), -1, failures);
            int[] owners = Elements.owners(entries);
            int count = owners.length;
            if (count == 0) {
                return maker.make(entries, entries.elements(), entries.elements());
            }
            ArrayVector pairs = split(entries.elements(), arguments.column(2).take(owners, count), 2, failures);
            int[] keys = pairs.offsets();
            int[] values = new int[count];
            Arrays.setAll(values, i -> keys[i] + 1 < keys[i + 1] ? keys[i] + 1 : -1);
            return maker.make(
                    entries,
                    pairs.elements().take(keys, count),
                    Vectors.takeOrNull(pairs.elements(), STRING, values, count));
        }

        private static ArrayVector split(Vector texts, Vector separators, int limit, Failures failures) {
            Batch arguments = new Batch(texts.size(), texts, separators, Values.constant(INT, limit, texts.size()));
            return (ArrayVector) new Splitting.Split().apply(arguments, failures);
        }
    }
}
