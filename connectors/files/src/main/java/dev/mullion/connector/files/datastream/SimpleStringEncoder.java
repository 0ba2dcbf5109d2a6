package dev.mullion.connector.files.datastream;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;

/** Writes each element's {@code toString()} and a line feed. */
public record SimpleStringEncoder<T>(String charsetName) implements Encoder<T> {
    public SimpleStringEncoder {
        charsetName = Charset.forName(charsetName).name();
    }

    public SimpleStringEncoder() {
        this("UTF-8");
    }

    @Override
    public void encode(T element, OutputStream stream) throws IOException {
        stream.write(String.valueOf(element).getBytes(Charset.forName(charsetName)));
        stream.write('\n');
    }
}
