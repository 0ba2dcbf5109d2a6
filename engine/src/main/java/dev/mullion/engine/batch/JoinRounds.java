package dev.mullion.engine.batch;

import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.spill.Positions;
import dev.mullion.engine.spill.SpillableJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join whose broadcast side has turned out too large for memory. Each left part cannot afford its own pass over
 * that side, so several are joined in one round. The result is cut into the parts that it would have had in memory.
 */
final class JoinRounds {
    /** A round takes left parts until they are this many times as large as the right side. */
    private static final int LEFT_PER_RIGHT = 4;

    private final SpillableJoin join;
    private final List<Part> left;
    private final Broadcast right;
    private final Environment environment;
    private final ReentrantLock lock = new ReentrantLock();
    private final List<Part> finished = new ArrayList<>();
    private @Nullable Throwable failure;

    JoinRounds(SpillableJoin join, List<Part> left, Broadcast right, Environment environment) {
        this.join = join;
        this.left = left;
        this.right = right;
        this.environment = environment;
    }

    /** The result for each left part. A round runs when the first of its parts is wanted. */
    List<Part> parts() {
        return IntStream.range(0, left.size())
                .<Part>mapToObj(index -> left.get(index) == Part.ELSEWHERE
                        ? Part.ELSEWHERE
                        : sink -> await(index, sink).run(sink))
                .toList();
    }

    private Part await(int index, Part.Sink sink) {
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the query's thread was interrupted");
        }
        try {
            while (index >= finished.size()) {
                OrderedRun.rethrow(failure);
                finished.addAll(new Round().run(sink));
            }
            return finished.get(index);
        } catch (RuntimeException | Error e) {
            failure = e; // The round's left parts cannot run again.
            throw e;
        } finally {
            lock.unlock();
        }
    }

    private final class Round {
        private final BatchStore store = environment.memory().newStore();
        private final List<BatchList> results = new ArrayList<>();

        /** For each of the round's left parts, the position after its last row. */
        private final List<Long> ends = new ArrayList<>();

        private long rows;
        private long bytes;
        private int filling;

        List<Part> run(Part.Sink sink) {
            new Instance(
                            join::createNumbering,
                            BatchContext.alone(environment),
                            List.of(this::feed, right.rows()),
                            environment.meter())
                    .run(sink.behind(this::file));
            return Part.sharing(
                    IntStream.range(0, results.size())
                            .mapToObj(part -> left.get(finished.size() + part) == Part.ELSEWHERE
                                    ? Part.ELSEWHERE
                                    : Part.reading(Stream.of(results.get(part).drain())))
                            .toList(),
                    store::close);
        }

        private void feed(Part.Sink sink) {
            for (int part = finished.size();
                    part < left.size() && bytes <= LEFT_PER_RIGHT * right.flatBytes();
                    part++) {
                left.get(part).run(sink.behind(batch -> {
                    rows += batch.size();
                    bytes += BatchSizes.flat(batch);
                    return sink.accept(batch);
                }));
                ends.add(rows);
                results.add(store.newList());
            }
        }

        private boolean file(Batch numbered) {
            long[] positions = Positions.of(numbered);
            for (int from = 0; from < numbered.size(); ) {
                long end = ends.get(filling);
                int to = from;
                while (to < numbered.size() && positions[to] < end) {
                    to++;
                }
                results.get(filling).add(Positions.removeFrom(numbered).slice(from, to - from));
                filling += to < numbered.size() ? 1 : 0;
                from = to;
            }
            return true;
        }
    }
}
