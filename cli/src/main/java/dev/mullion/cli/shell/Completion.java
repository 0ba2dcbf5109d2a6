package dev.mullion.cli.shell;

import dev.mullion.Session;
import dev.mullion.cli.output.TerminalText;
import dev.mullion.columns.type.Backquotes;
import dev.mullion.planner.parser.SqlParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jspecify.annotations.Nullable;

/** Offers tables, columns, functions and keywords, and files inside a string. */
final class Completion implements Completer {
    private static final int REMEMBERED_TABLES = 8;
    private static final String BEFORE_TABLE = "(?i)\\b(?:FROM|JOIN|INTO|TABLE|VIEW|DESC|DESCRIBE)\\s+";
    private static final Pattern TABLE = Pattern.compile(BEFORE_TABLE + "('[^'\\\\]+'|[\\w.]*`[^`]+`|[\\w.]+)");
    private static final Pattern AT_TABLE = Pattern.compile(BEFORE_TABLE + "(?:(\\w+)\\.)?\\z");

    private final Session session;
    private final Duration patience;
    private final Deque<String> recentTables = new ArrayDeque<>();

    Completion(Session session, Duration patience) {
        this.session = session;
        this.patience = patience;
    }

    /** Columns are typed before their FROM, so those of the last statements' tables are offered. */
    void remember(String statement) {
        for (String table : tablesIn(statement)) {
            recentTables.remove(table);
            recentTables.addFirst(table);
        }
        while (recentTables.size() > REMEMBERED_TABLES) {
            recentTables.removeLast();
        }
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        Queue<Candidate> found = new ConcurrentLinkedQueue<>();
        List<String> recent = List.copyOf(recentTables);
        Thread search = Thread.ofPlatform()
                .name("mullion-completion")
                .daemon()
                .start(() -> search((TypedText.Word) line, recent, found));
        try {
            search.join(patience);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        search.interrupt();
        found.stream()
                .filter(each -> each.value().equals(TerminalText.line(each.value())))
                .forEach(candidates::add);
    }

    private void search(TypedText.Word word, List<String> recent, Queue<Candidate> found) {
        Matcher atTable = AT_TABLE.matcher(word.before());
        if (word.isPath()) {
            attempt(() -> found.addAll(files(word.word())));
        } else if (atTable.find()) {
            attempt(() -> addTables(atTable.group(1), found));
        } else {
            if (!word.before().endsWith(".") && !word.word().isEmpty()) {
                addWords(word.word(), found);
            }
            List<String> named = tablesIn(word.line());
            if (named.isEmpty()) {
                recent.forEach(table -> attempt(() -> addColumns(table, found)));
                attempt(() -> answers("SHOW TABLES", 1)
                        .forEach(table -> attempt(() -> addColumns(Backquotes.ifNeeded(table), found))));
            }
            named.forEach(table -> attempt(() -> addColumns(table, found)));
        }
    }

    private void addWords(String typed, Queue<Candidate> found) {
        boolean isLowerCase = typed.equals(typed.toLowerCase(Locale.ROOT));
        for (String keyword : SqlParser.keywords()) {
            found.add(candidate(isLowerCase ? keyword.toLowerCase(Locale.ROOT) : keyword, "Keywords", true));
        }
        attempt(() -> answers("SHOW FUNCTIONS", 0)
                .forEach(function -> found.add(candidate(function + "(", "Functions", false))));
    }

    private void addTables(@Nullable String database, Queue<Candidate> found) {
        for (String table : answers(database == null ? "SHOW TABLES" : "SHOW TABLES IN " + database, 1)) {
            found.add(candidate(Backquotes.ifNeeded(table), "Tables", true));
        }
        if (database == null) {
            answers("SHOW DATABASES", 0)
                    .forEach(name -> found.add(candidate(Backquotes.ifNeeded(name) + ".", "Databases", false)));
        }
    }

    private void addColumns(String table, Queue<Candidate> found) {
        for (String column : session.sql("SELECT * FROM " + table).columns()) {
            found.add(candidate(Backquotes.ifNeeded(column), "Columns", false));
        }
    }

    private static List<Candidate> files(String typed) {
        String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.map(file -> folder
                            + file.getFileName()
                                    .toString()
                                    .replace("\\", "\\\\")
                                    .replace("'", "\\'")
                            + (Files.isDirectory(file) ? "/" : "'"))
                    .map(path -> candidate(path, "Files", path.endsWith("'")))
                    .toList();
        } catch (IOException noFolder) {
            return List.of();
        }
    }

    private List<String> answers(String question, int column) {
        return session.sql(question).collectAsList().stream()
                .map(row -> row.getString(column))
                .toList();
    }

    private static List<String> tablesIn(String text) {
        return TABLE.matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    private static Candidate candidate(String text, String group, boolean endsWord) {
        return new Candidate(text, text, group, null, null, null, endsWord);
    }

    /** A half-typed statement names much that does not exist. */
    private static void attempt(Runnable search) {
        try {
            if (!Thread.currentThread().isInterrupted()) {
                search.run();
            }
        } catch (RuntimeException unknown) {
            // There is nothing to offer from there.
        }
    }
}
