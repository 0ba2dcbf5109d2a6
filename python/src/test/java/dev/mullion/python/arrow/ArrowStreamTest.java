package dev.mullion.python.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArrowStreamTest {
    private static final StructType PAIR =
            new StructType().add("n", ScalarType.INT).add("s", ScalarType.STRING);
    private static final List<DataType> TYPES = List.of(
            ScalarType.NULL,
            ScalarType.BOOLEAN,
            ScalarType.TINYINT,
            ScalarType.SMALLINT,
            ScalarType.INT,
            ScalarType.BIGINT,
            ScalarType.FLOAT,
            ScalarType.DOUBLE,
            ScalarType.STRING,
            ScalarType.DATE,
            ScalarType.TIMESTAMP,
            ScalarType.TIMESTAMP_NTZ,
            ScalarType.CALENDAR_INTERVAL,
            YearMonthType.YEAR_TO_MONTH,
            DayTimeType.DAY_TO_SECOND,
            new DecimalType(9, 2),
            new DecimalType(38, 2),
            PAIR,
            new ArrayType(new ArrayType(PAIR, true), true),
            new MapType(ScalarType.STRING, ScalarType.BIGINT, true));

    @Test
    void everyTypeAndEncodingComesBackInBatchesOfTheAskedSize() {
        Random random = new Random(1);
        for (int size : new int[] {0, 1, 8, 9, 100}) {
            for (DataType type : TYPES) {
                StructType schema = new StructType().add("c", type);
                FlatVector flat = column(type, size, random);
                int[] ids = random.ints(size, 0, Math.max(1, size)).toArray();
                for (Vector vector : List.of(
                        flat,
                        new DictionaryVector(size, flat, ids),
                        Values.constant(type, value(type, random), size))) {
                    ArrowStream.Contents read =
                            ArrowStream.read(ByteBuffer.wrap(ArrowStream.write(schema, new Batch(size, vector))), 7);
                    assertThat(read.schema()).isEqualTo(schema);
                    assertThat(read.batches()).hasSize(Math.ceilDiv(size, 7));
                    assertThat(read.batches().stream().flatMap(batch -> boxed(batch.column(0), type).stream()))
                            .containsExactlyElementsOf(boxed(vector, type));
                }
            }
        }
    }

    @Test
    void rowsWithoutColumnsAreCounted() {
        byte[] stream = ArrowStream.write(new StructType(), new Batch(5000));
        assertThat(ArrowStream.read(ByteBuffer.wrap(stream)).batches())
                .extracting(Batch::size)
                .containsExactly(4096, 904);
    }

    @Test
    void namesThatRepeatInsideAStructAreNumbered() {
        StructType twice = PAIR.add("n", ScalarType.INT);
        StructType schema = new StructType().add("a", twice).add("a", twice);
        byte[] stream = ArrowStream.write(schema, new Batch(0, Values.empty(twice), Values.empty(twice)));
        assertThat(ArrowStream.read(ByteBuffer.wrap(stream)).schema().simpleName())
                .isEqualTo("struct<a:struct<n_0:int,s:string,n_1:int>,a:struct<n_0:int,s:string,n_1:int>>");
    }

    @Test
    void readsTheTypesThatOnlyPyarrowWrites() throws IOException {
        ArrowStream.Contents read = ArrowStream.read(ByteBuffer.wrap(fromPyarrow()));
        List<String> columns = new ArrayList<>();
        for (Field field : read.schema().fields()) {
            List<Object> values = boxed(read.batches().getFirst().column(columns.size()), field.type());
            values.replaceAll(value -> value instanceof byte[] bytes ? Arrays.toString(bytes) : value);
            columns.add(field.type().simpleName() + " " + values);
        }
        assertThat(columns)
                .containsExactly(
                        "smallint [255, null]",
                        "bigint [4294967295, null]",
                        "decimal(20,0) [18446744073709551615, null]",
                        "float [1.5, null]",
                        "string [é, null]",
                        "string [a text too long to lie inside its view, short]",
                        "binary [[97, 98], null]",
                        "string [x, null]",
                        "date [-1, null]",
                        "timestamp [1000000, null]",
                        "timestamp_ntz [-1, 1]",
                        "interval day to second [2000, null]",
                        "decimal(20,2) [-1.25, null]",
                        "array<smallint> [[1, 2], null]",
                        "array<void> [[], [null]]",
                        "array<int> [[1], [2, 3]]");
    }

    @Test
    void textMustBeUtf8InEachRow() {
        byte[] text = "é".getBytes(UTF_8);
        for (BytesVector invalid : List.of(bytes(text, 0, 1), bytes(text, 0, 1, 2))) {
            byte[] stream =
                    ArrowStream.write(new StructType().add("s", ScalarType.STRING), new Batch(invalid.size(), invalid));
            assertThatThrownBy(() -> ArrowStream.read(ByteBuffer.wrap(stream)))
                    .hasMessageContainingAll("INVALID_UTF8_STRING", "`s`");
        }
    }

    /** {@code -Dfuzz.cases=N} makes it longer. */
    @Test
    void damageGivesANamedErrorOrRows() throws IOException {
        Random random = new Random(2);
        List<byte[]> samples = new ArrayList<>(Collections.nCopies(TYPES.size(), fromPyarrow()));
        for (DataType type : TYPES) {
            ArrayType lists = new ArrayType(type, true);
            samples.add(ArrowStream.write(new StructType().add("c", lists), new Batch(9, column(lists, 9, random))));
        }
        Set<String> conditions = new HashSet<>();
        for (int trial = Integer.getInteger("fuzz.cases", 10_000); trial > 0; trial--) {
            try {
                ArrowStream.Contents read =
                        ArrowStream.read(damaged(samples.get(random.nextInt(samples.size())), random));
                // Writing the rows again shows a vector that breaks its own rules.
                read.batches().forEach(batch -> ArrowStream.write(read.schema(), batch));
            } catch (MullionException refused) {
                conditions.add(refused.condition().name());
            }
        }
        assertThat(conditions).contains("MALFORMED_ARROW_DATA", "UNSUPPORTED_ARROWTYPE", "INVALID_UTF8_STRING");
    }

    @Test
    void valuesThatTakeNoBytesCannotBeEndless() {
        byte[] stream = ArrowStream.write(new StructType(), new Batch(Integer.MAX_VALUE));
        assertThatThrownBy(() -> ArrowStream.read(ByteBuffer.wrap(stream)))
                .hasMessageContainingAll("MALFORMED_ARROW_DATA", "claims 2147483647 values");
    }

    /** Lengths and offsets are aligned words. A number that stands twice, as a count does, may change in all its places. */
    private static ByteBuffer damaged(byte[] whole, Random random) {
        ByteBuffer bytes = ByteBuffer.wrap(whole.clone()).order(ByteOrder.LITTLE_ENDIAN);
        IntBuffer words = bytes.asIntBuffer();
        for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
            int at = random.nextInt(words.limit());
            int truth = words.get(at);
            int[] lies = {truth + random.nextInt(-8, 9), 0, -1, 200_000_000, Integer.MAX_VALUE, Integer.MIN_VALUE};
            int lie = lies[random.nextInt(lies.length)];
            switch (random.nextInt(3)) {
                case 0 -> bytes.put(random.nextInt(whole.length), (byte) random.nextInt());
                case 1 -> words.put(at, lie);
                default ->
                    IntStream.range(at, words.limit())
                            .filter(i -> words.get(i) == truth)
                            .forEach(i -> words.put(i, lie));
            }
        }
        return bytes.limit(random.nextInt(10) == 0 ? random.nextInt(whole.length) : whole.length);
    }

    private static byte[] fromPyarrow() throws IOException {
        try (InputStream in = ArrowStreamTest.class.getResourceAsStream("from_pyarrow.arrows")) {
            return in.readAllBytes();
        }
    }

    private static BytesVector bytes(byte[] data, int... offsets) {
        return new BytesVector(offsets.length - 1, data, offsets, null);
    }

    private static List<Object> boxed(Vector vector, DataType type) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> Values.get(vector, row, type))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static FlatVector column(DataType type, int size, Random random) {
        return Values.toVector(type, values(type, size, random));
    }

    private static List<Object> values(DataType type, int size, Random random) {
        return Stream.generate(() -> value(type, random)).limit(size).toList();
    }

    private static Object value(DataType type, Random random) {
        if (type == ScalarType.NULL || random.nextInt(5) == 0) {
            return null;
        }
        return switch (type) {
            case StructType struct ->
                struct.types().stream().map(field -> value(field, random)).toList();
            case ArrayType array -> values(array.element(), random.nextInt(3), random);
            case MapType map -> List.of(Arrays.asList("key", value(map.value(), random)));
            case DecimalType decimal ->
                new BigDecimal(new BigInteger(3 * decimal.precision(), random), decimal.scale()).negate();
            default ->
                switch (type.layout()) {
                    case BOOLEAN -> random.nextBoolean();
                    case INT -> (Object) random.nextInt(-128, 128);
                    case LONG -> (Object) random.nextLong();
                    case DOUBLE -> (Object) (double) random.nextFloat();
                    case INT128 -> new Int128(random.nextLong(), random.nextInt());
                    default -> "窗口é".repeat(random.nextInt(3));
                };
        };
    }
}
