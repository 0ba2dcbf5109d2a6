package dev.mullion.connector.builtin;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.source.BufferedSource;
import dev.mullion.engine.source.SocketLines;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.engine.source.TriggerSource;
import dev.mullion.engine.source.TriggerTable;
import dev.mullion.time.Micros;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The format {@code socket}: the lines of UTF-8 text that a server sends, with their time of arrival if wanted. */
record SocketTable(String host, int port, boolean withTime, int batchSize) implements TriggerTable {
    private static final Condition FAILED = new Condition("FAILED_READ_SOCKET", "08006");
    private static final int MAX_PORT = 65_535;
    private static final int CONNECT_MILLIS = 30_000;

    private static final int CHUNK = 1 << 16;

    static SocketTable of(TriggerOptions options, int batchSize) {
        SocketTable table = new SocketTable(
                options.text("host").orElseThrow(() -> options.missing("host")),
                options.number("port", 1, MAX_PORT)
                        .orElseThrow(() -> options.missing("port"))
                        .intValue(),
                options.flag("includeTimestamp", false),
                batchSize);
        options.refuseOthers();
        return table;
    }

    @Override
    public String description() {
        return "socket " + host + ":" + port;
    }

    @Override
    public StructType schema() {
        StructType lines = new StructType().add("value", ScalarType.STRING);
        return withTime ? lines.add("timestamp", ScalarType.TIMESTAMP) : lines;
    }

    @Override
    public TriggerSource open(List<Integer> fields, Clock clock) {
        int[] positions = fields.stream().mapToInt(Integer::intValue).toArray();
        return new BufferedSource(output -> listen(positions, output), true, batchSize, clock);
    }

    private void listen(int[] fields, SourceOutput output) {
        try (Socket socket = new Socket()) {
            output.onStop(() -> close(socket));
            socket.connect(new InetSocketAddress(host, port), CONNECT_MILLIS);
            InputStreamReader text = new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8);
            StringBuilder unfinished = new StringBuilder();
            char[] chunk = new char[CHUNK];
            for (int count = text.read(chunk); count >= 0; count = text.read(chunk)) {
                int whole = count;
                while (whole > 0 && chunk[whole - 1] != '\n') {
                    whole--;
                }
                if (whole > 0) {
                    emit(unfinished.append(chunk, 0, whole).toString(), fields, output);
                    unfinished.setLength(0);
                }
                SocketLines.requireShort(unfinished.append(chunk, whole, count - whole), host, port);
            }
            emit(unfinished.toString(), fields, output);
        } catch (IOException e) {
            throw FAILED.error("The %s cannot be read: %s.", description(), e.getMessage())
                    .causedBy(e);
        }
    }

    private void emit(String text, int[] fields, SourceOutput output) {
        List<String> lines = text.lines().toList();
        long now = output.clock().millis() * Micros.PER_MILLISECOND;
        for (int from = 0; from < lines.size(); from += batchSize) {
            List<String> some = lines.subList(from, Math.min(lines.size(), from + batchSize));
            Vector times = Values.constant(ScalarType.TIMESTAMP, now, some.size());
            output.emit(new Batch(some.size(), Values.toVector(ScalarType.STRING, some), times).select(fields));
        }
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
