package dev.mullion.formats.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.formats.json.VariantJson;
import dev.mullion.time.Zone;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantObjectBuilder;
import org.junit.jupiter.api.Test;

class VariantEncoderTest {
    private final Random random = new Random(1);
    private final VariantEncoder encoder = new VariantEncoder();

    @Test
    void writesTheBytesOfParquetsBuilderAndCopiesThem() {
        for (int trial = 0; trial < 1000; trial++) {
            VariantBuilder builder = new VariantBuilder();
            Variant written = encoded(() -> writeBoth(3, builder));
            Variant expected = builder.build();
            assertThat(written.getValueBuffer()).isEqualTo(expected.getValueBuffer());
            assertThat(written.getMetadataBuffer()).isEqualTo(expected.getMetadataBuffer());
            assertThat(json(encoded(() -> Variants.copy(written, encoder, 0)))).isEqualTo(json(expected));
        }
    }

    @Test
    void aKeyRepeatsOnlyWithinOneObjectAndAFailureLeavesNothingBehind() {
        VariantJson json = new VariantJson();
        BytesBuilder out = new BytesBuilder(1);
        assertThatThrownBy(() -> json.parse(Bytes.of("{\"a\":{\"a\":1},\"a\":2}"), out))
                .hasMessageContaining("twice");
        String valid = "{\"a\":{\"a\":1,\"b\":2},\"b\":[{\"a\":3},{\"a\":4}]}";
        json.parse(Bytes.of(valid), out);
        out.endRow();
        assertThat(json(Variants.get(out.build(null), 0))).isEqualTo(valid);
    }

    /** The format limits the scale of each width too, which Parquet's builder ignores. */
    @Test
    void aTinyDecimalTakesTheWidthOfItsScale() {
        assertThat(encoded(() -> encoder.writeDecimal(new BigDecimal("12e-21"))).getType())
                .isEqualTo(Variant.Type.DECIMAL16);
    }

    @Test
    void theLaterValueOfAKeyWins() {
        assertThat(json(encoded(() -> {
                    VariantEncoder.Container object = encoder.start();
                    for (int value = 0; value < 3; value++) {
                        encoder.field(object, value == 1 ? "b" : "a");
                        encoder.writeWhole(value);
                    }
                    encoder.endObject(object);
                })))
                .isEqualTo("{\"a\":2,\"b\":1}");
    }

    private Variant encoded(Runnable writing) {
        BytesBuilder out = new BytesBuilder(1);
        encoder.encode(writing, out);
        out.endRow();
        return Variants.get(out.build(null), 0);
    }

    private static String json(Variant value) {
        return VariantJson.print(Variants.toVector(List.of(value)), Zone.UTC)
                .get(0)
                .toString();
    }

    private void writeBoth(int depth, VariantBuilder builder) {
        int kind = random.nextInt(depth == 0 ? 6 : 12);
        if (kind < 6) {
            writeScalar(kind, builder);
            return;
        }
        int count = random.nextInt(20) == 0 ? random.nextInt(254, 259) : random.nextInt(4);
        int below = count > 4 ? 0 : depth - 1;
        VariantEncoder.Container container = encoder.start();
        if (kind % 2 == 0) {
            VariantBuilder elements = builder.startArray();
            for (int i = 0; i < count; i++) {
                encoder.element(container);
                writeBoth(below, elements);
            }
            builder.endArray();
            encoder.endArray(container);
        } else {
            VariantObjectBuilder fields = builder.startObject();
            for (int i = 0; i < count; i++) {
                String key = List.of("z", "é", "", "A").get(random.nextInt(4)) + i;
                fields.appendKey(key);
                encoder.field(container, key);
                writeBoth(below, fields);
            }
            builder.endObject();
            encoder.endObject(container);
        }
    }

    private void writeScalar(int kind, VariantBuilder builder) {
        switch (kind) {
            case 0 -> {
                builder.appendNull();
                encoder.writeNull();
            }
            case 1 -> {
                String text = "x".repeat(random.nextInt(200) == 0 ? 70_000 : random.nextInt(70));
                builder.appendString(text);
                encoder.writeString(Bytes.of(text));
            }
            case 2 -> {
                BigDecimal digits =
                        new BigDecimal(new BigInteger(random.nextInt(126), random).subtract(BigInteger.valueOf(1000)));
                BigDecimal decimal = digits.movePointLeft(random.nextInt(digits.precision() + 1));
                builder.appendDecimal(decimal);
                encoder.writeDecimal(decimal);
            }
            case 3 -> {
                double number = random.nextGaussian();
                builder.appendDouble(number);
                encoder.writeDouble(number);
            }
            case 4 -> {
                builder.appendShort((short) -129);
                encoder.writeWhole(-129);
            }
            default -> {
                builder.appendBinary(ByteBuffer.wrap(new byte[] {1, 2}));
                encoder.writeBinary(new byte[] {1, 2});
            }
        }
    }
}
