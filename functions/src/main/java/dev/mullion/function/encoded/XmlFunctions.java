package dev.mullion.function.encoded;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.json.JsonFormat;
import dev.mullion.formats.xml.XmlInference;
import dev.mullion.formats.xml.XmlOptions;
import dev.mullion.formats.xml.XmlReader;
import dev.mullion.formats.xml.XmlWriter;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;
import java.util.stream.IntStream;

/** Converts between XML text and structs. */
public final class XmlFunctions {
    private XmlFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                named("to_xml")
                        .arguments(1, 2)
                        .doc(
                                "Writes a struct as an XML element. Fields that start with _ become attributes. A map of options may follow.")
                        .example("to_xml(named_struct('_id', 7, 'name', 'lamp'), map('rowTag', 'item'))")
                        .naming(Arguments.BY_FIRST)
                        .scalar(XmlFunctions::toXml),
                named("from_xml")
                        .arguments(2, 3)
                        .doc(
                                "Reads an XML element as a struct of the given schema, with NULL from the first value that does not fit. A map of options may follow.")
                        .example(
                                "from_xml('<item id=\"7\"><tag>new</tag><tag>red</tag></item>', '_id INT, tag ARRAY<STRING>')")
                        .naming(Arguments.BY_FIRST)
                        .scalar(XmlFunctions::fromXml),
                named("schema_of_xml")
                        .arguments(1, 2)
                        .doc("Gives the type of a constant XML text, in the form that from_xml takes.")
                        .example("schema_of_xml('<item id=\"7\"><price>1.5</price></item>')")
                        .naming(Arguments.BY_FIRST)
                        .scalar(call -> Arguments.spelled(new XmlInference(options(call, 1))
                                .typeOf(Arguments.example(call, Arguments.XML_TEXT)))));
    }

    private static FormatOptions options(Invocation call, int index) {
        return XmlOptions.of(Arguments.options(call, index), call.context().settings());
    }

    private static Expression fromXml(Invocation call) {
        DataType type = Arguments.schema(call, 1);
        if (!(type instanceof StructType schema) || !JsonFormat.canRead(schema) || schema.holdsVariant()) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("INVALID_XML_SCHEMA")
                    .error(
                            "from_xml reads a struct whose maps have string keys and which holds no VARIANT, not %s.",
                            type.sql());
        }
        FormatOptions options = options(call, 2);
        return Call.of(
                call.name(),
                schema,
                new FromXml(schema, Arguments.mode(call, options), options),
                call.exactly(0, ScalarType.STRING));
    }

    private static Expression toXml(Invocation call) {
        if (!(call.type(0) instanceof StructType schema) || schema.holdsVariant()) {
            throw call.mismatch(0, "a struct without a VARIANT");
        }
        StructType spelled = (StructType) CsvTexts.spelled(schema);
        return Call.of(
                call.name(),
                ScalarType.STRING,
                new ToXml(spelled, options(call, 1)),
                Casts.explicit(call.argument(0), spelled, call.context()));
    }

    private record FromXml(StructType schema, Mode mode, FormatOptions options) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return new XmlReader(schema, mode, options, BatchLimit.forRows(arguments.size()))
                    .read(Arguments.texts(arguments, Arguments.XML_TEXT));
        }
    }

    /** Its argument has a {@link CsvTexts#spelled} type. Spark writes times and binary values as it does in CSV. */
    private record ToXml(StructType type, FormatOptions options) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return new XmlWriter(options, BatchLimit.text(arguments.size()))
                    .write(withTexts(arguments.column(0).flatten(), type), type);
        }

        private FlatVector withTexts(FlatVector values, DataType of) {
            return switch (values) {
                case StructVector structs -> {
                    List<DataType> types = ((StructType) of).types();
                    List<FlatVector> fields = IntStream.range(0, types.size())
                            .mapToObj(i -> withTexts(structs.field(i), types.get(i)))
                            .toList();
                    yield new StructVector(structs.size(), fields, structs.nulls());
                }
                case ArrayVector arrays ->
                    Elements.replace(
                            arrays,
                            withTexts(
                                    arrays.elements(),
                                    of instanceof MapType map ? map.entry() : ((ArrayType) of).element()));
                default -> CsvTexts.of(values, of, options);
            };
        }
    }
}
