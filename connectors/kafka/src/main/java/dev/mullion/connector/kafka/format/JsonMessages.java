package dev.mullion.connector.kafka.format;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.engine.format.DeclaredJson;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.json.BadJson;
import dev.mullion.formats.json.JsonDecoder;
import dev.mullion.formats.json.JsonEncoder;
import dev.mullion.formats.json.JsonFormat;
import dev.mullion.formats.json.JsonOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object for a row, or an array of objects for several. */
record JsonMessages(StructType columns, DeclaredJson json, Settings settings) implements MessageFormat {
    /** The scanner takes its quick way only where it can read whole words past a text's end. */
    private static final int PADDING = 4 * Long.BYTES;

    static JsonMessages of(StructType columns, DeclaredJson json, Settings settings) {
        JsonFormat.requireReadable(columns);
        return new JsonMessages(columns, json, settings);
    }

    @Override
    public Parser newParser(List<Integer> wanted) {
        FormatOptions options = json.forReading(settings);
        return new JsonParser(new JsonDecoder(
                new JsonFormat(
                        (StructType) JsonFormat.nullable(columns), json.rules(), options.mode(Mode.FAILFAST), options),
                wanted));
    }

    @Override
    public Function<Batch, BytesVector> newEncoder() {
        JsonEncoder encoder = JsonEncoder.forFiles(columns, JsonOptions.of(json.forWriting(), settings));
        return rows -> encoder.encode(new StructVector(rows.size(), List.of(rows.columns()), null));
    }

    private static final class JsonParser implements Parser {
        private final JsonDecoder decoder;
        private byte[] padded = new byte[0];

        JsonParser(JsonDecoder decoder) {
            this.decoder = decoder;
        }

        @Override
        public Parsed parse(byte[] @Nullable [] texts) {
            int[] starts = new int[texts.length + 1];
            Map<Integer, String> faults = new HashMap<>();
            for (int index = 0; index < texts.length; index++) {
                try {
                    add(texts[index]);
                } catch (BadJson fault) {
                    faults.put(index, String.valueOf(fault.getMessage()));
                }
                starts[index + 1] = decoder.size();
            }
            return new Parsed(decoder.take(), starts, faults);
        }

        private void add(byte @Nullable [] text) {
            if (text != null) {
                if (padded.length < text.length + PADDING) {
                    padded = new byte[2 * text.length + PADDING];
                }
                System.arraycopy(text, 0, padded, 0, text.length);
                decoder.add(padded, 0, text.length);
            }
        }
    }
}
