package dev.mullion.columns.memory;

import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps batches in memory for as long as the budget allows, and the rest in one file. Any number of threads may put and
 * read at once. Closing the store frees all of it, and nothing is read afterwards.
 */
public final class BatchStore implements MemoryAccount.Holding {
    /** Batches that were put together, and are read by their position. An empty position gives null. */
    public sealed interface Shelf {
        @Nullable
        Batch get(int position);

        /** As {@link #get}, for the last time, which frees the batch's memory. */
        @Nullable
        Batch take(int position);
    }

    private final MemoryAccount account;
    private final Reservation reservation;

    /** Those of the batches in memory. Each is paid for once, until the store closes. */
    private final Set<FlatVector> dictionaries = Collections.newSetFromMap(new IdentityHashMap<>());

    private @Nullable SpillFile file;
    private boolean closed;

    BatchStore(MemoryAccount account) {
        this.account = account;
        reservation = new Reservation(account, MemoryBudget.Use.STORAGE);
        account.holdings.add(this);
    }

    /** An empty list whose batches this store keeps. */
    public BatchList newList() {
        return new BatchList(this);
    }

    /** Keeps the rows of the batches, without their steps. */
    public Shelf put(@Nullable Batch... batches) {
        return admit(batches) ? new InMemory(batches) : write(batches);
    }

    @Override
    public synchronized void close() {
        closed = true;
        account.holdings.remove(this);
        reservation.close();
        dictionaries.clear();
        SpillFile open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }

    private synchronized boolean admit(@Nullable Batch[] batches) {
        checkOpen();
        Set<FlatVector> added = Collections.newSetFromMap(new IdentityHashMap<>());
        long bytes = 0;
        boolean hasByteForm = true;
        for (Batch batch : batches) {
            if (batch == null) {
                continue;
            }
            bytes += BatchSizes.retained(batch);
            for (Vector column : batch.columns()) {
                hasByteForm &= column.layout() != Layout.OBJECT;
                if (column instanceof DictionaryVector encoded
                        && !dictionaries.contains(encoded.dictionary())
                        && added.add(encoded.dictionary())) {
                    bytes += BatchSizes.retained(encoded.dictionary());
                }
            }
        }
        if (!hasByteForm) {
            reservation.grow(bytes);
        } else if (!reservation.tryGrow(bytes)) {
            return false;
        }
        dictionaries.addAll(added);
        return true;
    }

    private Shelf write(@Nullable Batch[] batches) {
        byte[][] blocks = new byte[batches.length][];
        int[] ends = new int[batches.length];
        int end = 0;
        for (int i = 0; i < blocks.length; i++) {
            Batch batch = batches[i];
            blocks[i] = batch == null ? new byte[0] : BatchBytes.write(batch);
            end = Math.addExact(end, blocks[i].length);
            ends[i] = end;
        }
        SpillFile target = file();
        return new OnDisk(target, target.append(blocks), ends);
    }

    private synchronized SpillFile file() {
        checkOpen();
        file = Objects.requireNonNullElseGet(file, () -> new SpillFile(account));
        return file;
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("the store is closed");
        }
    }

    /** An encoded vector remembers its flat form once someone asks for it, which the stored one must not. */
    private static @Nullable Batch unflattened(@Nullable Batch batch) {
        if (batch == null) {
            return null;
        }
        Vector[] columns = batch.columns().clone();
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] instanceof DictionaryVector encoded) {
                columns[i] = new DictionaryVector(encoded.size(), encoded.dictionary(), encoded.ids());
            } else if (columns[i] instanceof ConstantVector constant) {
                columns[i] = new ConstantVector(constant.value(), constant.size());
            }
        }
        return new Batch(batch.size(), columns);
    }

    private final class InMemory implements Shelf {
        private final @Nullable Batch[] batches;

        InMemory(@Nullable Batch[] given) {
            batches = new Batch[given.length];
            Arrays.setAll(batches, i -> unflattened(given[i]));
        }

        @Override
        public @Nullable Batch get(int position) {
            return unflattened(batches[position]);
        }

        @Override
        public @Nullable Batch take(int position) {
            Batch batch = batches[position];
            if (batch != null) {
                batches[position] = null;
                reservation.shrink(BatchSizes.retained(batch));
            }
            return batch;
        }
    }

    private record OnDisk(SpillFile file, long start, int[] ends) implements Shelf {
        @Override
        public @Nullable Batch get(int position) {
            int from = position == 0 ? 0 : ends[position - 1];
            return from == ends[position] ? null : BatchBytes.read(file.read(start + from, ends[position] - from));
        }

        @Override
        public @Nullable Batch take(int position) {
            return get(position);
        }
    }
}
