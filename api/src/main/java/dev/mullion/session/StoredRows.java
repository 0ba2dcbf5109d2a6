package dev.mullion.session;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.source.HeldPiece;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of a cache or a checkpoint. They are computed for the first job that reads them, and keep their partitions. */
final class StoredRows implements ReadableTable, Checkpoint.Rows {
    /** One computation's rows, and the files that they came from. */
    private record Contents(BatchStore store, List<BatchList> partitions, List<String> files) {}

    private final SessionState session;
    private final MemoryAccount account;
    private final StructType schema;
    private final boolean isCheckpoint;
    private final ReentrantLock computing = new ReentrantLock();

    /** A checkpoint forgets it once it has the rows. */
    private volatile @Nullable CheckedQuery source;

    private volatile @Nullable Contents contents;

    /** Outdated rows, which running jobs may still read. */
    private final List<BatchStore> outdated = new ArrayList<>();

    /** While the rows are computed: the tests for being outdated that came too early for them. */
    private @Nullable Set<Predicate<Contents>> doubts;

    private final Predicate<Contents> hasOtherFiles = this::hasOtherFiles;
    private int readers;
    private boolean isWanted = true;

    StoredRows(SessionState session, CheckedQuery source, MemoryAccount account, boolean isCheckpoint) {
        this.session = session;
        this.source = source;
        this.account = account;
        this.isCheckpoint = isCheckpoint;
        schema = source.schema();
    }

    @Override
    public String description() {
        return isCheckpoint ? "checkpointed rows" : "cached rows";
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public long estimatedRows() {
        CheckedQuery query = source;
        Contents known = contents;
        if (known == null && query != null) {
            return session.withPlan(query, (plan, context) -> Math.round(new Estimates().rows(plan)));
        }
        return compute().stream().mapToLong(BatchList::rows).sum();
    }

    @Override
    public List<String> inputFiles() {
        CheckedQuery query = source;
        return query == null ? List.of() : session.withPlan(query, (plan, context) -> Sources.filesOf(plan));
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        return compute().stream()
                .<Piece>map(rows -> new HeldPiece(batchSize -> new Slicer(rows.read(), fields, batchSize)))
                .toList();
    }

    @CanIgnoreReturnValue
    List<BatchList> compute() {
        Background.interruptibly(() -> {
            computing.lockInterruptibly();
            return this;
        });
        try {
            Contents known = contents;
            return (known == null ? computeAndKeep() : known).partitions;
        } finally {
            computing.unlock();
        }
    }

    /** Rows that a write has outdated meanwhile serve only the job that asked for them. */
    private Contents computeAndKeep() {
        Set<Predicate<Contents>> raised = new HashSet<>();
        setDoubts(raised);
        Contents computed;
        try {
            computed = run(Objects.requireNonNull(source));
            contents = computed;
        } finally {
            setDoubts(null);
        }
        source = isCheckpoint ? null : source;
        if (raised.stream().anyMatch(isOutdated -> isOutdated.test(computed))) {
            setAside();
        }
        return computed;
    }

    private synchronized void setDoubts(@Nullable Set<Predicate<Contents>> raised) {
        doubts = raised;
    }

    private Contents run(CheckedQuery query) {
        List<Expr> items = new ArrayList<>(query.references());
        items.add(new Expr.Call("spark_partition_id", List.of(), null));
        CheckedQuery numbered =
                session.check(new Relation.Select(query.asInput(), false, items, Relation.Groups.NONE, null, null));
        int width = schema.fields().size();
        BatchStore store = account.newStore();
        Map<Object, BatchList> partitions = new LinkedHashMap<>();
        try {
            return session.withPlan(numbered, (plan, context) -> {
                session.runner()
                        .rows(
                                plan,
                                context.settings(),
                                batch -> partitions
                                        .computeIfAbsent(
                                                Values.get(batch.column(width), 0, ScalarType.INT),
                                                id -> store.newList())
                                        .add(batch.selectRange(0, width)));
                return new Contents(store, List.copyOf(partitions.values()), Sources.filesOf(plan));
            });
        } catch (RuntimeException failure) {
            store.close();
            throw failure;
        }
    }

    /** Forgets the rows if their query would now read other files, or could not be planned any more. */
    void checkFiles() {
        forgetIf(hasOtherFiles);
    }

    void forgetIfFrom(Predicate<String> file) {
        forgetIf(known -> known.files.stream().anyMatch(file));
    }

    void forget() {
        forgetIf(known -> true);
    }

    private boolean hasOtherFiles(Contents known) {
        try {
            return !known.files.equals(inputFiles());
        } catch (MullionException gone) {
            return true;
        }
    }

    private void forgetIf(Predicate<Contents> isOutdated) {
        synchronized (this) {
            if (doubts != null) {
                doubts.add(isOutdated);
            }
        }
        Contents known = contents;
        if (known != null && isOutdated.test(known)) {
            setAside();
            freeUnread();
        }
    }

    private synchronized void setAside() {
        Contents known = contents;
        contents = null;
        if (known != null) {
            outdated.add(known.store);
        }
    }

    @Override
    public synchronized void discard() {
        isWanted = false;
        setAside();
        freeUnread();
    }

    /** Counts a job that starts, as 1, or ends, as -1. */
    synchronized void countReader(int change) {
        readers += change;
        freeUnread();
    }

    private synchronized void freeUnread() {
        if (readers == 0) {
            outdated.forEach(BatchStore::close);
            outdated.clear();
            if (!isWanted) {
                contents = null;
                account.close();
            }
        }
    }
}
