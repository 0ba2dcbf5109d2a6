package dev.mullion.engine.batch;

import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.memory.Reservation;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.spill.Footprint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a broadcast exchange, stored once for all the instances of a step. */
final class Broadcast implements AutoCloseable {
    private final Reservation reservation;
    private final BatchStore store;
    private final List<Batch> inMemory = new ArrayList<>();
    private @Nullable BatchList stored;

    /** Runs the producers. Unless the step {@code canSpill}, their rows stay in memory whatever the budget says. */
    Broadcast(List<Part> producers, boolean canSpill, MemoryAccount memory, Workers workers) {
        reservation = memory.reserve();
        store = memory.newStore();
        workers.run(producers, batch -> {
            add(batch, canSpill);
            return true;
        });
    }

    /** Whether the budget has room for an operator to hold the rows, which is then reserved until this closes. */
    boolean fits() {
        return stored == null;
    }

    long flatBytes() {
        return Objects.requireNonNull(stored).flatBytes();
    }

    /** Gives all the rows, each time that it runs. */
    Part rows() {
        return sink -> {
            Queue<Batch> held = new ArrayDeque<>(inMemory);
            BatchReader reader = stored == null ? held::poll : stored.read();
            Part.reading(Stream.of(reader)).run(sink);
        };
    }

    @Override
    public void close() {
        inMemory.clear();
        reservation.close();
        store.close();
    }

    private void add(Batch batch, boolean canSpill) {
        if (stored != null) {
            stored.add(batch);
            return;
        }
        inMemory.add(batch);
        if (!canSpill) {
            reservation.grow(Footprint.of(batch));
        } else if (!reservation.tryGrow(Footprint.of(batch))) {
            reservation.close();
            stored = store.newList();
            inMemory.forEach(stored::add);
            inMemory.clear();
        }
    }
}
