package dev.mullion.engine.local;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.TransactionalOperator;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/** The vertices of a running stream, wired as the job's nodes are. Only one thread is in it at a time. */
final class StreamGraph {
    /** Where rows enter: a stream's source, or a part of the job that reads no stream. */
    record Entry(Node node, Vertex vertex, SourceStatus status, boolean isBroadcast) {
        boolean isStream() {
            return node instanceof Node.Listen;
        }
    }

    private final Environment environment;
    private final Workers workers;
    private final StreamNodes streams = new StreamNodes();
    private final IdentityHashMap<Node, Vertex> vertices = new IdentityHashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    /** Each comes after those that it reads. */
    private final List<OperatorVertex> steps = new ArrayList<>();

    private final Vertex result;

    StreamGraph(Node root, Environment environment, Consumer<Batch> sink) {
        this.environment = environment;
        workers = new Workers(new Lingering(environment.executor()), environment.settings());
        result = new Vertex(1) {
            @Override
            void process(int channel, Batch batch) {
                if (batch.size() > 0) {
                    sink.accept(batch);
                }
            }
        };
        connect(root, false, result, 0);
    }

    List<OperatorVertex> steps() {
        return steps;
    }

    List<TransactionalOperator> transactional() {
        return operators().stream()
                .filter(TransactionalOperator.class::isInstance)
                .map(TransactionalOperator.class::cast)
                .toList();
    }

    List<Entry> entries() {
        return entries;
    }

    boolean isFinished() {
        return result.isFinished();
    }

    void open() {
        steps.forEach(OperatorVertex::open);
    }

    List<Operator> operators() {
        return steps.stream().flatMap(step -> step.operators().stream()).toList();
    }

    long nextTimer() {
        long next = Clock.NEVER;
        for (OperatorVertex step : steps) {
            next = Math.min(next, step.nextTimer());
        }
        return next;
    }

    /** Says whether any timer was due. */
    boolean onTime(long now) {
        boolean wasDue = false;
        for (OperatorVertex step : steps) {
            if (step.nextTimer() <= now) {
                step.onTime(now);
                wasDue = true;
            }
        }
        return wasDue;
    }

    private void connect(Node from, boolean isBroadcast, Vertex reader, int channel) {
        Node producer = from instanceof Node.Side side ? side.of() : from;
        Vertex vertex = vertices.get(producer);
        if (vertex == null) {
            vertex = create(producer, isBroadcast);
            vertices.put(producer, vertex);
        }
        vertex.connect(from instanceof Node.Side side ? side.tag() : Vertex.MAIN, reader, channel);
    }

    private Vertex create(Node node, boolean isBroadcast) {
        boolean isTable = !streams.contains(node);
        if (node instanceof Node.Listen || isTable) {
            Entry entry = new Entry(node, new Vertex(1), new SourceStatus(environment.clock()), isBroadcast && isTable);
            entry.vertex().sources.add(entry.status());
            entries.add(entry);
            return entry.vertex();
        }
        if (node instanceof Node.Apply apply) {
            OperatorVertex step = new OperatorVertex(apply, environment, workers);
            for (int channel = 0; channel < apply.inputs().size(); channel++) {
                Node.Input input = apply.inputs().get(channel);
                connect(input.from(), input.exchange() instanceof Exchange.Broadcast, step, channel);
            }
            steps.add(step);
            return step;
        }
        List<Node> merged = node.sources();
        Vertex union = new Vertex(merged.size());
        for (int channel = 0; channel < merged.size(); channel++) {
            connect(merged.get(channel), false, union, channel);
        }
        return union;
    }
}
