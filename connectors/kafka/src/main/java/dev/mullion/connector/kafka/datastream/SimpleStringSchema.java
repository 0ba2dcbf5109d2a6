package dev.mullion.connector.kafka.datastream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Strings, in UTF-8 unless another character set is given. A message without a value is left out. */
public final class SimpleStringSchema implements DeserializationSchema<String>, SerializationSchema<String> {
    private static final long serialVersionUID = 1;

    private final String charset;

    public SimpleStringSchema() {
        this(UTF_8);
    }

    public SimpleStringSchema(Charset charset) {
        this.charset = charset.name();
    }

    @Override
    public @Nullable String deserialize(byte @Nullable [] message) {
        return message == null ? null : new String(message, Charset.forName(charset));
    }

    @Override
    public byte[] serialize(String element) {
        return element.getBytes(Charset.forName(charset));
    }
}
