package dev.mullion.stream;

import static dev.mullion.stream.Jobs.environment;
import static dev.mullion.stream.Jobs.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.RichSourceFunction;
import dev.mullion.stream.source.DataGeneratorSource;
import dev.mullion.stream.source.RateLimiterStrategy;
import dev.mullion.stream.tuple.Tuple1;
import dev.mullion.stream.type.Types;
import dev.mullion.stream.watermark.WatermarkStrategy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SourceTest {
    private final StreamExecutionEnvironment env = environment();

    @Test
    void collectionsAndSequences() {
        assertThat(run(env.fromData(List.<String>of(), Types.STRING))).isEmpty();
        assertThat(run(env.fromSequence(Long.MAX_VALUE - 1, Long.MAX_VALUE)))
                .containsExactly(Long.MAX_VALUE - 1, Long.MAX_VALUE);
        assertThatThrownBy(() -> env.fromSequence(2, 1)).hasMessageContaining("after its end");
    }

    @Test
    void aGeneratorWithARateEndsOrIsCancelled() {
        RateLimiterStrategy rate = RateLimiterStrategy.perSecond(2000);
        assertThat(run(env.fromSource(
                        new DataGeneratorSource<>(n -> "#" + n, 3, rate, Types.STRING),
                        WatermarkStrategy.noWatermarks(),
                        "three")))
                .containsExactly("#0", "#1", "#2");
        DataGeneratorSource<Long> daily =
                new DataGeneratorSource<>(n -> n, Long.MAX_VALUE, RateLimiterStrategy.perSecond(1e-5));
        assertThat(env.fromSource(daily, WatermarkStrategy.noWatermarks(), "daily")
                        .executeAndCollect(1))
                .containsExactly(0L);
        assertThatThrownBy(() -> RateLimiterStrategy.perSecond(0)).hasMessageContaining("positive");
    }

    @Test
    void textFilesAsPeopleSaveThem(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("b.txt"), "\uFEFFdrei\r\n\r\nvier");
        Files.writeString(folder.resolve("a.txt"), "één\ntwee\n");
        Files.writeString(folder.resolve("c.txt"), "");
        Files.writeString(folder.resolve("_SUCCESS"), "marker");
        assertThat(run(env.readTextFile(folder.toString()))).containsExactly("één", "twee", "drei", "", "vier");
        Files.writeString(folder.resolve("d.txt"), "wide", StandardCharsets.UTF_16);
        assertThatThrownBy(() -> run(env.readTextFile(folder.toString()))).hasMessageContaining("d.txt is not UTF-8");
        assertThatThrownBy(() -> run(env.readTextFile(folder.resolve("gone").toString())))
                .hasMessageContainingAll("NoSuchFile", "gone");
    }

    @Test
    void socketLinesComeAsTheyAreSentAndAQuietSocketIsCancelled() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CloseableIterator<String> lines = env.socketTextStream(
                            server.getInetAddress().getHostAddress(), server.getLocalPort())
                    .executeAndCollect();
            try (Socket client = server.accept()) {
                client.getOutputStream().write("één\r\ntw".getBytes(UTF_8));
                assertThat(lines.next()).isEqualTo("één");
                client.getOutputStream().write("ee\n".getBytes(UTF_8));
                assertThat(lines.next()).isEqualTo("twee");
                lines.close();
                assertThat(client.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @Test
    void aSocketsLineHasALimit() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                CloseableIterator<String> lines = env.socketTextStream(
                                server.getInetAddress().getHostAddress(), server.getLocalPort())
                        .executeAndCollect();
                Socket client = server.accept()) {
            client.getOutputStream().write(new byte[(16 << 20) + 1]);
            assertThatThrownBy(lines::next).hasMessageContaining("[LIMIT_EXCEEDED] A line from the socket");
        }
    }

    @Test
    void aSocketTakesADelimiterAndEndsWithItsConnection() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                CloseableIterator<String> parts = env.socketTextStream(
                                server.getInetAddress().getHostAddress(), server.getLocalPort(), "--")
                        .executeAndCollect()) {
            try (Socket client = server.accept()) {
                client.getOutputStream().write("a--b-".getBytes(UTF_8));
                assertThat(parts.next()).isEqualTo("a");
                client.getOutputStream().write("-c".getBytes(UTF_8));
            }
            assertThat(parts).toIterable().containsExactly("b", "c");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4096})
    void aProgramsSourceIsOpenedRunAndClosed(int batchSize) {
        List<String> calls = new ArrayList<>();
        DataStream<Integer> numbers = env.setBatchSize(batchSize)
                .addSource(
                        new RichSourceFunction<Tuple1<Integer>>() {
                            @Override
                            public void open(OpenContext context) {
                                calls.add("open "
                                        + getRuntimeContext().getTaskInfo().getTaskName());
                            }

                            @Override
                            public void run(SourceContext<Tuple1<Integer>> context) {
                                for (Tuple1<Integer> reused = Tuple1.of(0); reused.f0 < 5000; reused.f0++) {
                                    synchronized (context.getCheckpointLock()) {
                                        context.collect(reused);
                                    }
                                }
                            }

                            @Override
                            public void cancel() {
                                calls.add("cancel");
                            }

                            @Override
                            public void close() {
                                calls.add("close");
                            }
                        },
                        "counter")
                .map(tuple -> tuple.f0);
        assertThat(run(numbers)).isEqualTo(IntStream.range(0, 5000).boxed().toList());
        assertThat(calls).containsExactly("open counter", "close");
    }
}
