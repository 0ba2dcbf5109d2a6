package dev.mullion.stream.runtime.source;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.stream.function.SourceFunction;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The lines of a UTF-8 file, or of a folder's files in the order of their names, but for the first {@code skipped}. */
public record TextFiles(String path, Settings settings, long skipped) implements SourceFunction<String> {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    @Override
    public void run(SourceContext<String> context) throws IOException {
        AtomicLong number = new AtomicLong();
        read(path.contains(":/") ? TableFiles.get().pathOf(path, settings) : Path.of(path), line -> {
            if (number.getAndIncrement() >= skipped) {
                context.collect(line);
            }
        });
    }

    private static void read(Path path, Consumer<String> lines) throws IOException {
        if (Files.isDirectory(path)) {
            try (Stream<Path> children = Files.list(path)) {
                for (Path child : children.filter(TextFiles::isData).sorted().toList()) {
                    read(child, lines);
                }
            }
            return;
        }
        try (BufferedReader reader = Files.newBufferedReader(path)) {
            reader.mark(1);
            if (reader.read() != BYTE_ORDER_MARK) {
                reader.reset();
            }
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                lines.accept(line);
            }
        } catch (CharacterCodingException e) {
            throw new IOException(path + " is not UTF-8 text.", e);
        }
    }

    /** Writers hide their markers and unfinished files behind these two characters. */
    private static boolean isData(Path file) {
        String name = file.getFileName().toString();
        return !name.startsWith(".") && !name.startsWith("_");
    }

    /** The interrupt ends it. */
    @Override
    public void cancel() {}
}
