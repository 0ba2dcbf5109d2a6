package dev.mullion.stream.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.engine.source.SocketLines;
import dev.mullion.stream.function.SourceFunction;
import java.io.IOException;
import java.io.Reader;
import java.net.InetSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnresolvedAddressException;
import java.nio.charset.CharacterCodingException;

/** The UTF-8 text that a server sends, cut at a delimiter, until the server closes the connection. */
public record SocketText(String host, int port, String delimiter) implements SourceFunction<String> {
    public SocketText {
        if (delimiter.isEmpty()) {
            throw new IllegalArgumentException("The delimiter is empty.");
        }
    }

    @Override
    public void run(SourceContext<String> context) throws IOException {
        // A channel, unlike a plain socket, ends its wait when the job interrupts it.
        try (SocketChannel channel = SocketChannel.open(new InetSocketAddress(host, port))) {
            split(Channels.newReader(channel, UTF_8), context);
        } catch (CharacterCodingException e) {
            throw new IOException(host + ":" + port + " sent text that is not UTF-8.", e);
        } catch (UnresolvedAddressException e) {
            throw new IOException("The host " + host + " is unknown.", e);
        } catch (IOException e) {
            throw new IOException("Cannot read from " + host + ":" + port + ": " + e.getMessage(), e);
        }
    }

    private void split(Reader reader, SourceContext<String> context) throws IOException {
        StringBuilder text = new StringBuilder();
        char[] chunk = new char[8192];
        for (int read = reader.read(chunk); read >= 0; read = reader.read(chunk)) {
            int searched = Math.max(0, text.length() - delimiter.length() + 1);
            text.append(chunk, 0, read);
            int start = 0;
            for (int end = text.indexOf(delimiter, searched); end >= 0; end = text.indexOf(delimiter, start)) {
                boolean isCrLf = delimiter.equals("\n") && end > start && text.charAt(end - 1) == '\r';
                context.collect(text.substring(start, isCrLf ? end - 1 : end));
                start = end + delimiter.length();
            }
            SocketLines.requireShort(text.delete(0, start), host, port);
        }
        if (!text.isEmpty()) {
            context.collect(text.toString());
        }
    }

    /** The interrupt ends it. */
    @Override
    public void cancel() {}
}
