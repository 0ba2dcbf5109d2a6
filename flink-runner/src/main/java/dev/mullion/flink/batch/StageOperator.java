package dev.mullion.flink.batch;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.batch.BatchJob;
import dev.mullion.engine.batch.Environment;
import dev.mullion.engine.batch.FixedParts;
import dev.mullion.engine.batch.Part;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.flink.task.Counters;
import dev.mullion.flink.wire.ResultChunks;
import dev.mullion.flink.wire.RoutedBatch;
import dev.mullion.planner.plan.Limit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** One subtask of a {@link Stage}. It stores what other stages send, and then runs its parts one after the other. */
@SuppressWarnings("serial")
final class StageOperator extends SubtaskOperator implements OneInputStreamOperator<Object, byte[]>, BoundedOneInput {
    /** The side output that takes the {@link Census} of a stage whose rows are shuffled. */
    static final OutputTag<byte[]> CENSUS =
            new OutputTag<>("census", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);

    private final Stage stage;
    private final Map<Integer, Inbox> inboxes = new HashMap<>();

    StageOperator(StreamOperatorParameters<byte[]> parameters, Stage stage, Settings settings, int readers) {
        super(parameters, settings, readers);
        this.stage = stage;
    }

    /** A stage that reads no other is started by a source, whose numbers mean nothing. */
    @Override
    public void processElement(StreamRecord<Object> record) {
        if (record.getValue() instanceof byte[] bytes) {
            guard(() -> {
                RoutedBatch routed = RoutedBatch.fromBytes(bytes);
                countReceived(inboxOf(routed.input()).add(routed));
            });
        }
    }

    @Override
    public void endInput() {
        Counters counters = new Counters(getRuntimeContext());
        Environment environment = new Environment(settings, Runnable::run, Clock.system(), memory, counters.progress());
        guard(() -> run(new BatchJob(environment, leaves(environment)).parts(stage.root())));
        counters.publish();
    }

    private Inbox inboxOf(int from) {
        return inboxes.computeIfAbsent(from, same -> new Inbox(memory));
    }

    private boolean isOwn(int part) {
        return part % stage.width() == subtask;
    }

    private IdentityHashMap<Node, List<Part>> leaves(Environment environment) {
        IdentityHashMap<Node, List<Part>> leaves = new IdentityHashMap<>();
        int dealt = 0;
        for (Stage.Leaf leaf : stage.leaves()) {
            List<Part> parts = new ArrayList<>();
            if (leaf instanceof Stage.Received received) {
                parts.addAll(partsOf(received));
            } else {
                for (Part part : new BatchJob(environment).parts(leaf.node())) {
                    parts.add(isOwn(dealt++) ? part : Part.ELSEWHERE);
                }
            }
            leaves.put(leaf.node(), parts);
        }
        return leaves;
    }

    private List<Part> partsOf(Stage.Received leaf) {
        Inbox inbox = inboxOf(leaf.from());
        List<Stage.Received> readers = stage.received().stream()
                .filter(other -> other.from() == leaf.from())
                .toList();
        if (readers.stream().noneMatch(Stage.Received::isEverywhere) && !inbox.hasOnly(this::isOwn)) {
            throw new IllegalStateException("Flink has sent this subtask the rows of another");
        }
        return inbox.parts(part -> leaf.isEverywhere() || isOwn(part), readers.size() == 1);
    }

    private void run(List<Part> parts) {
        switch (stage.outlet()) {
            case Stage.Kept kept -> runInto(parts, parts.size(), part -> part);
            case Stage.Gathered(long limit) when limit == Limit.ALL -> runInto(parts, 1, part -> 0);
            case Stage.Gathered(long limit) -> runUpTo(limit, parts);
            case Stage.Coalesced(int most) ->
                runInto(parts, Math.min(most, parts.size()), part -> FixedParts.runOf(part, parts.size(), most));
            case Stage.Numbered(Exchange.Numbered exchange) -> runNumbered(parts, exchange);
            case Stage.Shuffled shuffled -> runCounting(parts, shuffled);
            case Stage.ToClient last -> {
                ResultChunks chunks = new ResultChunks();
                runEach(parts, (part, batch) -> countSent(batch.size(), chunks.write(batch, this::send)));
            }
        }
    }

    private void runInto(List<Part> parts, int targets, IntUnaryOperator targetOf) {
        sendParts(stage.number(), new Batch(targets));
        runEach(parts, (part, batch) -> sendRows(routed(targetOf.applyAsInt(part), part, batch)));
    }

    private void runUpTo(long limit, List<Part> parts) {
        sendParts(stage.number(), new Batch(1));
        SharedLimit shared = new SharedLimit(getRuntimeContext().getGlobalAggregateManager(), stage.number(), limit);
        for (int number = 0; number < parts.size(); number++) {
            int part = number;
            try {
                if (parts.get(part) != Part.ELSEWHERE
                        && !shared.run(parts.get(part), part, batch -> sendRows(routed(0, part, batch)))) {
                    return;
                }
            } catch (MullionException failure) {
                sendMessage(Messages.failure(stage.number(), part, failure));
                shared.endAt(part);
                return;
            }
        }
    }

    private void runNumbered(List<Part> parts, Exchange.Numbered exchange) {
        sendParts(stage.number(), new Batch(exchange.parts()));
        for (int number = 0; number < parts.size(); number++) {
            int part = number;
            FixedParts.splitting(parts.get(part), exchange, split -> {
                        for (int target = 0; target < split.length; target++) {
                            Batch batch = split[target];
                            if (batch != null) {
                                sendRows(routed(target, part, batch));
                            }
                        }
                    })
                    .run(none -> true);
        }
    }

    private void runCounting(List<Part> parts, Stage.Shuffled outlet) {
        Census census = new Census(outlet.exchange(), parts.size());
        long[] positions = new long[parts.size()];
        runEach(parts, (part, batch) -> {
            census.add(part, positions[part], batch);
            positions[part] += batch.size();
            sendRows(routed(0, part, batch));
        });
        output.collect(
                CENSUS, new StreamRecord<>(new RoutedBatch(outlet.side(), 0, subtask, census.toBatch()).toBytes()));
        countSent(0, 1);
    }

    private RoutedBatch routed(int target, int origin, Batch batch) {
        return new RoutedBatch(stage.number(), target, origin, batch);
    }

    private static void runEach(List<Part> parts, BiConsumer<Integer, Batch> sink) {
        for (int number = 0; number < parts.size(); number++) {
            int part = number;
            parts.get(part).run(batch -> {
                sink.accept(part, batch);
                return true;
            });
        }
    }
}
