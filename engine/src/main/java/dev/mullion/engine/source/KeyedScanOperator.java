package dev.mullion.engine.source;

import dev.mullion.columns.key.KeySet;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.WantedKeys;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.StatelessOperator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a {@link KeyedScan}. It has no state to save, because a stream never has one. */
final class KeyedScanOperator extends StatelessOperator {
    /** Copying so large a share of a batch costs more than dropping the other rows saves. */
    private static final double MAX_KEPT = 0.75;

    /** For how many batches keys that kept too much are left out. */
    private static final int REST = 15;

    /** With more keys than were expected, holding them costs more than they save. */
    private static final long MAX_KEYS = 1 << 23;

    private static final int PIECES = 0;
    private static final int KEYS = 1;

    private final OperatorContext context;
    private final KeyedScan scan;
    private final List<Batch> keys = new ArrayList<>();
    private final int[] resting;
    private final Queue<Piece> pieces = new ArrayDeque<>();

    private long keyCount;
    private int wantedInput = KEYS;
    private List<WantedKeys> wanted = List.of();
    private @Nullable BatchReader reader;

    KeyedScanOperator(OperatorContext context, KeyedScan scan) {
        this.context = context;
        this.scan = scan;
        resting = new int[scan.columns().length];
    }

    private record Sets(List<WantedKeys> all) {}

    @Override
    public int wantedInput() {
        return wantedInput;
    }

    @Override
    public void push(int input, Batch batch) {
        if (input == KEYS) {
            keyCount += batch.size();
            if (keyCount <= MAX_KEYS) {
                keys.add(batch);
            }
            return;
        }
        long[] numbers = batch.longs(0);
        for (int row = 0; row < batch.size(); row++) {
            pieces.add(scan.pieces().get((int) numbers[row]));
        }
    }

    @Override
    public void endOfInput(int input) {
        if (input == KEYS) {
            if (keyCount <= MAX_KEYS) {
                wanted = context.shared(Sets.class, this::makeSets).all();
            }
            keys.clear();
            wantedInput = wanted.stream().anyMatch(each -> each.keys().isEmpty()) ? NONE : PIECES;
        }
    }

    @Override
    public @Nullable Batch poll() {
        while (reader != null || !pieces.isEmpty()) {
            if (reader == null) {
                reader = pieces.remove().open(context.batchSize(), wanted);
            }
            Batch batch = reader.next();
            if (batch == null) {
                close();
            } else {
                Batch kept = filter(batch);
                if (kept.size() > 0) {
                    return kept;
                }
            }
        }
        return null;
    }

    @Override
    public void close() {
        BatchReader open = reader;
        reader = null;
        if (open != null) {
            open.close();
        }
    }

    private Sets makeSets() {
        return new Sets(IntStream.range(0, resting.length)
                .mapToObj(i -> new WantedKeys(
                        scan.columns()[i],
                        KeySet.of(keys.stream().map(batch -> batch.column(i)).toList())))
                .toList());
    }

    private Batch filter(Batch batch) {
        int[] rows = null;
        int count = batch.size();
        for (int i = 0; i < wanted.size() && count > 0; i++) {
            if (resting[i] > 0) {
                resting[i]--;
                continue;
            }
            Vector values = batch.column(wanted.get(i).column());
            int[] passed = new int[count];
            int kept = wanted.get(i).keys().select(rows == null ? values : values.take(rows, count), passed);
            if (kept > MAX_KEPT * count) {
                resting[i] = REST;
            } else {
                rows = rows == null ? passed : Rows.pick(rows, passed, 0, kept);
                count = kept;
            }
        }
        return rows == null ? batch : batch.take(rows, count);
    }
}
