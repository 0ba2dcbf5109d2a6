package dev.mullion.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.FormatOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes the values of one type as JSON, as Spark does. Threads may share it. */
public final class JsonEncoder {
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .rootValueSeparator((String) null)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private final ValueWriter writer;
    private final boolean pretty;
    private final boolean asciiOnly;
    private final String lineSeparator;

    /** Takes options from {@link JsonOptions#of}. For the rows of a table, {@code type} is its schema. */
    public JsonEncoder(DataType type, FormatOptions options) {
        this(type, options, false);
    }

    /** As the constructor, but timestamps keep their microseconds, which {@code to_json} drops. */
    public static JsonEncoder forFiles(DataType type, FormatOptions options) {
        return new JsonEncoder(type, options, true);
    }

    private JsonEncoder(DataType type, FormatOptions options, boolean keepsMicros) {
        pretty = options.flag("pretty", false);
        asciiOnly = options.flag("writeNonAsciiCharacterAsCodePoint", false);
        lineSeparator = options.get("lineSep", "\n");
        writer = new ValueWriters(options, asciiOnly, keepsMicros).of(type);
    }

    /** The text of each value, or NULL where it is NULL. */
    public BytesVector encode(Vector values) {
        return encode(values, new BytesBuilder(values.size()));
    }

    /** As {@link #encode(Vector)}, in an empty builder that may have a limit. */
    public BytesVector encode(Vector values, BytesBuilder texts) {
        return encode(values.flatten(), "", texts);
    }

    /** Each row as an object and a line separator. The lines lie one after another from the start of the data. */
    public BytesVector encodeLines(Batch rows) {
        StructVector structs = new StructVector(rows.size(), List.of(rows.columns()), null);
        return encode(structs, lineSeparator, new BytesBuilder(rows.size()));
    }

    private BytesVector encode(FlatVector values, String ending, BytesBuilder texts) {
        try (JsonGenerator json = FACTORY.createGenerator(streamTo(texts))) {
            if (pretty) {
                json.setPrettyPrinter(new DefaultPrettyPrinter(new Separators().withRootSeparator("")));
            }
            if (asciiOnly) {
                json.setHighestNonEscapedChar(0x7F);
            }
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    writer.write(values, row, json);
                    json.writeRaw(ending);
                    json.flush();
                }
                texts.endRow();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return texts.build(values.nulls());
    }

    /** Appends to the current row of {@code texts}. */
    static OutputStream streamTo(BytesBuilder texts) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                texts.append((byte) value);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                texts.append(bytes, start, start + length);
            }
        };
    }
}
