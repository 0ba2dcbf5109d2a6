package dev.mullion.function.sketch;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.formats.variant.VariantSchema;
import dev.mullion.formats.variant.Variants;
import dev.mullion.function.definition.FunctionDefinition;

/** The type that holds all of a group's VARIANT values. */
record VariantSchemas() implements Sketcher<VariantSchema> {
    static FunctionDefinition definition() {
        return FunctionDefinition.named("schema_of_variant_agg")
                .doc("The type that holds all the VARIANT values, as schema_of_variant spells it.")
                .example(
                        "SELECT schema_of_variant_agg(parse_json(j)) FROM VALUES ('{\"a\": 1}'), ('{\"b\": [true]}') AS t(j)")
                .aggregate(call -> Sketched.call(
                        call, new VariantSchemas(), call.exactly(0, ScalarType.VARIANT), ScalarType.STRING, false));
    }

    @Override
    public VariantSchema create() {
        return new VariantSchema();
    }

    @Override
    public Adder<VariantSchema> open(FlatVector values) {
        return (schema, row) -> Variants.checked(() -> {
            schema.add(Variants.get((BytesVector) values, row));
            return schema;
        });
    }

    @Override
    public void merge(VariantSchema schema, VariantSchema source) {
        schema.addSaved(Variants.get(source.saved(), 0));
    }

    @Override
    public Object result(VariantSchema schema) {
        return schema.sql();
    }

    @Override
    public Object save(VariantSchema schema) {
        return schema.saved().get(0).toArray();
    }

    @Override
    public VariantSchema load(FlatVector state, int row) {
        VariantSchema schema = new VariantSchema();
        schema.addSaved(Variants.get((BytesVector) state, row));
        return schema;
    }
}
