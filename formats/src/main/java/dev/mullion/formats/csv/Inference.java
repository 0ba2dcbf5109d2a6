package dev.mullion.formats.csv;

import dev.mullion.formats.Parallel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the values of some rows say of their columns. */
final class Inference {
    private static final int BATCH_SIZE = 1024;

    private final CsvFormat text;
    private final List<TypeGuess> guesses;

    /** No rows yet, of columns that {@code text} reads as strings. */
    private Inference(CsvFormat text, CsvOptions options) {
        this.text = text;
        TimeSpellings spellings = new TimeSpellings(options);
        guesses = text.columns().stream()
                .map(column -> new TypeGuess(options, text.dialect(), spellings))
                .toList();
    }

    static Inference ofFirstRows(CsvFormat text, Iterator<CsvPiece> pieces, int rows, CsvOptions options) {
        Inference inference = new Inference(text, options);
        for (long left = rows; left > 0 && pieces.hasNext(); ) {
            left -= inference.add(pieces.next(), left);
        }
        return inference;
    }

    static Inference ofAllRows(CsvFormat text, List<CsvPiece> pieces, CsvOptions options) {
        Inference all = new Inference(text, options);
        Parallel.forEachInOrder(
                pieces,
                options.threads(),
                piece -> {
                    Inference part = new Inference(text, options);
                    part.add(piece, Long.MAX_VALUE);
                    return part;
                },
                all::merge);
        return all;
    }

    /** Whether a later row may settle the order of day and month, as it does in a file that is sorted by time. */
    boolean hasRivalDates() {
        return guesses.stream().anyMatch(guess -> !guess.rivalDates().isEmpty());
    }

    boolean isEmpty(int field) {
        return guesses.get(field).examples().isEmpty();
    }

    /** The typed columns. {@code notices} is told why some stay text. */
    List<Column> columns(Consumer<String> notices) {
        Numerals proven = provenNumerals();
        List<Column> columns = new ArrayList<>();
        for (TypeGuess guess : guesses) {
            Column column = guess.column(text.columns().get(columns.size()).name(), proven);
            ColumnNotices.of(column, guess)
                    .ifPresent(why -> notices.accept("the column `" + column.name() + "` " + why));
            columns.add(column);
        }
        return columns;
    }

    private @Nullable Numerals provenNumerals() {
        List<Numerals> proven = guesses.stream()
                .map(TypeGuess::provenNumerals)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return proven.size() == 1 ? proven.getFirst() : null;
    }

    private void merge(Inference later) {
        for (int field = 0; field < guesses.size(); field++) {
            guesses.get(field).merge(later.guesses.get(field));
        }
    }

    /** Gives the number of rows that it took. */
    private long add(CsvPiece piece, long most) {
        byte[] nullValue = text.nullValue().getBytes(StandardCharsets.UTF_8);
        long taken = 0;
        try (Tokenizer tokenizer = new Tokenizer(piece, BATCH_SIZE)) {
            for (int rows; taken < most && (rows = (int) Math.min(tokenizer.next(), most - taken)) > 0; taken += rows) {
                Parallel.checkNotStopped();
                for (int field : piece.wanted()) {
                    if (!guesses.get(field).isSettled()) {
                        add(tokenizer.cells(field), rows, nullValue, guesses.get(field));
                    }
                }
            }
        }
        return taken;
    }

    private static void add(Cells cells, int rows, byte[] nullValue, TypeGuess guess) {
        boolean[] nulls = cells.nulls(nullValue);
        for (int row = 0; row < rows; row++) {
            if (nulls == null || !nulls[row]) {
                guess.add(cells.text(), cells.start(row), cells.end(row));
            }
        }
    }
}
