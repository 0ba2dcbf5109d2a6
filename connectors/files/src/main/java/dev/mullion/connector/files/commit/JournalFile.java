package dev.mullion.connector.files.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The text of a journal: a line for each step, of words that are set apart by spaces. A path is one word. */
public record JournalFile(Path file) {
    /** No file system has longer paths. */
    private static final int MAX_PATH_CHARS = 8000;

    /** Two paths, of characters that take up to nine bytes here, and a verb. */
    private static final int MAX_LINE_BYTES = 19 * MAX_PATH_CHARS;

    public static String word(Path path) {
        return URLEncoder.encode(path.toString().replace(File.separatorChar, '/'), UTF_8);
    }

    /** The words of each line. A last line without its end is refused, since half a path would name another file. */
    public List<List<String>> lines() throws IOException {
        List<List<String>> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next == '\n') {
                    lines.add(List.of(line.toString().split(" ", -1)));
                    line.setLength(0);
                } else if (next > '~' || line.length() == MAX_LINE_BYTES) {
                    throw damaged("line " + (lines.size() + 1) + " is no step");
                } else if (next != '\r') {
                    line.append((char) next);
                }
            }
        }
        if (!line.isEmpty()) {
            throw damaged("it is cut short");
        }
        return lines;
    }

    /** The path that a word stands for, seen from {@code folder}. It has a parent. */
    public Path path(Path folder, String word) throws IOException {
        try {
            String text = URLDecoder.decode(word, UTF_8);
            Path path = folder.resolve(text).normalize();
            if (text.length() > MAX_PATH_CHARS || path.getParent() == null || folder.startsWith(path)) {
                throw damaged("a step names no file");
            }
            return path;
        } catch (IllegalArgumentException e) {
            throw damaged("a step names no file");
        }
    }

    public IOException damaged(String fault) {
        return new IOException(file + " is damaged: " + fault);
    }
}
