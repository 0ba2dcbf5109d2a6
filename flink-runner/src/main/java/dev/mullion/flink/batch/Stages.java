package dev.mullion.flink.batch;

import dev.mullion.engine.batch.Shares;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.LimitOperator;
import dev.mullion.engine.spill.SpillableJoin;
import dev.mullion.planner.plan.Limit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Cuts a graph of nodes into stages at its exchanges. */
final class Stages {
    /** Stands for the number of parts that only the rows decide. */
    private static final int UNKNOWN = Integer.MAX_VALUE;

    private final int parallelism;
    private final int afterShuffle;
    private final List<Stage> stages = new ArrayList<>();

    /** By their numbers, the most parts that the stages have. */
    private final Map<Integer, Integer> mostParts = new HashMap<>();

    private final IdentityHashMap<Node.Shared, Stage> shared = new IdentityHashMap<>();

    /** Those that a join takes as its broadcast side. */
    private final Set<Node> small = Collections.newSetFromMap(new IdentityHashMap<>());

    private Stages(int parallelism, int afterShuffle) {
        this.parallelism = parallelism;
        this.afterShuffle = afterShuffle;
    }

    /**
     * Each stage comes after those that it reads, and the last gives the rows of {@code root} in order.
     *
     * @param afterShuffle the most subtasks for the parts of a hash or range exchange
     */
    static List<Stage> of(Node root, int parallelism, int afterShuffle) {
        Stages cutter = new Stages(parallelism, afterShuffle);
        cutter.findSmall(root, Collections.newSetFromMap(new IdentityHashMap<>()));
        Draft draft = cutter.new Draft(false);
        Cut result = draft.cut(root);
        if (result.parts > 1 && parallelism > 1) {
            Stage last = draft.finish(result, new Stage.Gathered(Limit.ALL));
            draft = cutter.new Draft(false);
            result = draft.receive(last, 1, false);
        }
        draft.finish(result, new Stage.ToClient());
        return cutter.stages;
    }

    private void findSmall(Node node, Set<Node> seen) {
        if (seen.add(node)) {
            if (node instanceof Node.Apply apply
                    && apply.factory() instanceof SpillableJoin
                    && apply.inputs().getLast().exchange() instanceof Exchange.Broadcast) {
                small.add(origin(apply.inputs().getLast().from()));
            }
            node.sources().forEach(source -> findSmall(source, seen));
        }
    }

    /** The first node from here down that is not a step on the same thread. */
    private static Node origin(Node node) {
        return node instanceof Node.Apply apply
                        && apply.inputs().size() == 1
                        && staysInPlace(apply.inputs().getFirst())
                ? origin(apply.inputs().getFirst().from())
                : node;
    }

    private static boolean staysInPlace(Node.Input input) {
        return input.exchange() instanceof Exchange.Forward || input.exchange() instanceof Exchange.Spread;
    }

    private static boolean hasOnePart(Node node) {
        return origin(node) instanceof Node.Apply step
                && step.inputs().getFirst().exchange() instanceof Exchange.Gather;
    }

    private static boolean originsAre(Node node, Predicate<Node> test) {
        Node origin = origin(node);
        return origin instanceof Node.Concat concat
                ? concat.nodes().stream().allMatch(each -> originsAre(each, test))
                : test.test(origin);
    }

    private Stage stageOf(Node node, Stage.Outlet outlet) {
        Draft draft = new Draft(outlet instanceof Stage.Gathered(long limit) && limit != Limit.ALL);
        return draft.finish(draft.cut(node), outlet);
    }

    private Stage stageOf(Node.Shared node) {
        Stage stage = shared.get(node);
        if (stage == null) {
            stage = stageOf(node.of(), new Stage.Kept());
            shared.put(node, stage);
        }
        return stage;
    }

    private int partsOf(Stage stage) {
        return Objects.requireNonNull(mostParts.get(stage.number()));
    }

    /** A node whose exchanges are replaced by stand-ins, and the most subtasks that its parts can keep busy. */
    private record Cut(Node node, int parts) {}

    /** A stage that is being put together. */
    private final class Draft {
        private final List<Stage.Leaf> leaves = new ArrayList<>();
        private final boolean isLimited;

        /** Whether the nodes in hand are a broadcast that each subtask computes for itself. */
        private boolean isEverywhere;

        Draft(boolean isLimited) {
            this.isLimited = isLimited;
        }

        Stage finish(Cut root, Stage.Outlet outlet) {
            int width = Math.clamp(root.parts, 1, parallelism);
            stages.add(new Stage(stages.size() + 1, root.node, List.copyOf(leaves), width, outlet));
            mostParts.put(stages.size(), root.parts);
            return stages.getLast();
        }

        Cut cut(Node node) {
            return switch (node) {
                case Node.Read read ->
                    deal(new Node.Read(read.pieces()), read.pieces().size());
                // Flink's batch mode has no loops, so one subtask runs all the levels.
                case Node.Loop loop -> deal(loop, 1);
                case Node.Shared rows -> receive(stageOf(rows), partsOf(stageOf(rows)), isEverywhere);
                case Node.Concat concat -> {
                    List<Cut> cuts = concat.nodes().stream().map(this::cut).toList();
                    yield new Cut(new Node.Concat(cuts.stream().map(Cut::node).toList()), (int) Math.min(
                            UNKNOWN, cuts.stream().mapToLong(Cut::parts).sum()));
                }
                default -> cutStep((Node.Apply) node);
            };
        }

        Cut receive(Stage from, int parts, boolean everywhere) {
            Node standIn = new Node.Read(List.of());
            leaves.add(new Stage.Received(standIn, from.number(), everywhere));
            return new Cut(standIn, parts);
        }

        private Cut deal(Node node, int parts) {
            leaves.add(new Stage.Dealt(node));
            return new Cut(node, parts);
        }

        private Cut cutStep(Node.Apply step) {
            if (isLimited
                    && step.inputs().getFirst() instanceof Node.Input(Node from, Exchange.Coalesce(int most))
                    && originsAre(from, Node.Read.class::isInstance)) {
                return deal(step, most); // An exchange would read all the input before the LIMIT sees a row.
            }
            List<Cut> cuts = new ArrayList<>();
            List<Node.Input> inputs = new ArrayList<>();
            for (Node.Input input : step.inputs()) {
                cuts.add(cutInput(step, inputs.size()));
                boolean isBroadcast = input.exchange() instanceof Exchange.Broadcast;
                inputs.add(new Node.Input(cuts.getLast().node, isBroadcast ? Exchange.BROADCAST : Exchange.FORWARD));
            }
            return new Cut(new Node.Apply(step.id(), step.factory(), inputs), cuts.getFirst().parts);
        }

        private Cut cutInput(Node.Apply step, int side) {
            Node from = step.inputs().get(side).from();
            Exchange exchange = step.inputs().get(side).exchange();
            return switch (exchange) {
                case Exchange.Forward forward -> cut(from);
                case Exchange.Spread spread -> cut(from);
                case Exchange.Broadcast broadcast -> broadcast(from);
                case Exchange.Gather gather
                when hasOnePart(from) && step.inputs().size() == 1 -> cut(from);
                case Exchange.Gather gather -> {
                    long limit = step.factory() instanceof LimitOperator.Factory limited ? limited.end() : Limit.ALL;
                    yield receive(stageOf(from, new Stage.Gathered(limit)), 1, false);
                }
                case Exchange.Coalesce(int most) -> {
                    Stage stage = stageOf(from, new Stage.Coalesced(most));
                    yield receive(stage, Math.min(most, partsOf(stage)), false);
                }
                case Exchange.Numbered numbered ->
                    receive(stageOf(from, new Stage.Numbered(numbered)), numbered.parts(), false);
                case Exchange.Hash hash -> shuffle(step, side);
                case Exchange.Range range -> shuffle(step, side);
            };
        }

        /** A join's side also gives its keys to scans, and one broadcast serves both without a stage between. */
        private Cut broadcast(Node from) {
            if (!originsAre(from, origin -> origin instanceof Node.Shared && small.contains(origin))) {
                return receive(stageOf(from, new Stage.Kept()), 1, true);
            }
            isEverywhere = true;
            Cut rows = cut(from);
            isEverywhere = false;
            return rows;
        }

        private Cut shuffle(Node.Apply step, int side) {
            List<Exchange> exchanges =
                    step.inputs().stream().map(Node.Input::exchange).toList();
            Stage.Meeting meeting = new Stage.Meeting(step.id(), exchanges, Shares.spreadable(step.factory()));
            Stage stage =
                    stageOf(step.inputs().get(side).from(), new Stage.Shuffled(exchanges.get(side), side, meeting));
            return receive(stage, Math.min(afterShuffle, Shares.MOST), false);
        }
    }
}
