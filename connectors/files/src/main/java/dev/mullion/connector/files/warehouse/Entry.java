package dev.mullion.connector.files.warehouse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.connector.files.commit.OutputFile;
import dev.mullion.planner.catalog.Secrets;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One file of metadata: keys and values in the form of {@link Properties}, in UTF-8. */
final class Entry {
    private final Properties values = new Properties();

    static Optional<Entry> read(Path file) throws IOException {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        Entry entry = new Entry();
        try {
            entry.values.load(new StringReader(Files.readString(file)));
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("it is not UTF-8", e);
        }
        return Optional.of(entry);
    }

    /** An entry that holds a password is for its owner's eyes only, from its first byte on. */
    void write(Path file) throws IOException {
        boolean isPrivate = values.stringPropertyNames().stream()
                .anyMatch(key ->
                        key.matches("(?s)(option|property)\\..*") && Secrets.isSecret(key, values.getProperty(key)));
        if (isPrivate && File.separatorChar == '/') {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        StringWriter text = new StringWriter();
        values.store(text, null);
        OutputFile.writeText(file, text.toString());
    }

    @CanIgnoreReturnValue
    Entry put(String key, @Nullable Object value) {
        if (value != null) {
            values.setProperty(key, value.toString());
        }
        return this;
    }

    @CanIgnoreReturnValue
    Entry putMap(String prefix, Map<String, String> map) {
        map.forEach((key, value) -> put(prefix + "." + key, value));
        return this;
    }

    @CanIgnoreReturnValue
    <T extends @Nullable Object> Entry putList(String prefix, List<T> items, BiConsumer<String, T> putItem) {
        for (int index = 0; index < items.size(); index++) {
            putItem.accept(prefix + "." + index, items.get(index));
        }
        return put(prefix + ".count", items.size());
    }

    @Nullable
    String find(String key) {
        return values.getProperty(key);
    }

    String get(String key) {
        String value = find(key);
        if (value == null) {
            throw new IllegalArgumentException("it has no " + key);
        }
        return value;
    }

    boolean flag(String key) {
        return Boolean.parseBoolean(get(key));
    }

    Map<String, String> map(String prefix) {
        Map<String, String> map = new TreeMap<>();
        for (String key : values.stringPropertyNames()) {
            if (key.startsWith(prefix + ".")) {
                map.put(key.substring(prefix.length() + 1), get(key));
            }
        }
        return map;
    }

    /** The folders that an external table and its partitions name. */
    List<String> locations() {
        return values.stringPropertyNames().stream()
                .filter(key -> key.matches("(partition\\.\\d+\\.)?location"))
                .map(this::get)
                .toList();
    }

    <T> List<T> list(String prefix, Function<String, T> getItem) {
        int count = Integer.parseInt(get(prefix + ".count"));
        if (count < 0 || count > values.size()) {
            throw new IllegalArgumentException("its " + prefix + ".count is impossible");
        }
        return IntStream.range(0, count)
                .mapToObj(index -> getItem.apply(prefix + "." + index))
                .toList();
    }
}
