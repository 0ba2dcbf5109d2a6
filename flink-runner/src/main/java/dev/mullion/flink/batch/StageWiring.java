package dev.mullion.flink.batch;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.job.Exchange;
import dev.mullion.flink.resident.ByTarget;
import dev.mullion.flink.resident.ResidentClasses;
import dev.mullion.flink.resident.ResidentOperators;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Declares the Flink operators of stages, and the edges between them. */
final class StageWiring {
    private static final TypeInformation<byte[]> BYTES = PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;

    private final StreamExecutionEnvironment flink;
    private final List<Stage> stages;
    private final Settings settings;
    private final ResidentClasses classes;
    private final List<SingleOutputStreamOperator<byte[]>> operators = new ArrayList<>();

    private StageWiring(
            StreamExecutionEnvironment flink, List<Stage> stages, Settings settings, ResidentClasses classes) {
        this.flink = flink;
        this.stages = stages;
        this.settings = settings;
        this.classes = classes;
    }

    /** Returns the chunks of the result. */
    static DataStream<byte[]> declare(
            StreamExecutionEnvironment flink, List<Stage> stages, Settings settings, ResidentClasses classes) {
        StageWiring wiring = new StageWiring(flink, stages, settings, classes);
        stages.forEach(wiring::add);
        return wiring.operators.getLast();
    }

    private void add(Stage stage) {
        // One edge brings a stage's rows for all the leaves that read them.
        Map<Integer, Boolean> isBroadcast = new TreeMap<>();
        stage.received().forEach(leaf -> isBroadcast.merge(leaf.from(), leaf.isEverywhere(), Boolean::logicalOr));
        List<DataStream<byte[]>> inputs = new ArrayList<>();
        isBroadcast.forEach((from, everywhere) -> {
            DataStream<byte[]> rows = rowsOf(stages.get(from - 1));
            inputs.add(everywhere ? rows.broadcast() : rows.partitionCustom(new ByTarget(), new ByTarget()));
        });
        DataStream<?> input = inputs.isEmpty()
                ? flink.fromSequence(1, stage.width()).name("start").setParallelism(stage.width())
                : union(inputs);
        operators.add(host(input, stage).setParallelism(stage.width()));
    }

    private <T> SingleOutputStreamOperator<byte[]> host(DataStream<T> input, Stage stage) {
        Settings own = settings;
        int readers = readersOf(stage);
        return input.transform(
                stage.name(),
                BYTES,
                new ResidentOperators<T>(classes, parameters -> new StageOperator(parameters, stage, own, readers)));
    }

    private DataStream<byte[]> rowsOf(Stage stage) {
        if (!(stage.outlet() instanceof Stage.Shuffled outlet)) {
            return operatorOf(stage);
        }
        DataStream<byte[]> censuses = union(stages.stream()
                .filter(other -> other.outlet() instanceof Stage.Shuffled side
                        && side.step().id().equals(outlet.step().id()))
                .map(side ->
                        operatorOf(side).getSideOutput(StageOperator.CENSUS).broadcast())
                .toList());
        Settings own = settings;
        int number = stage.number();
        int readers = readersOf(stage);
        return censuses.connect(operatorOf(stage).forward())
                .transform(
                        "Stage " + number + ": split by "
                                + (outlet.exchange() instanceof Exchange.Hash ? "key" : "range"),
                        BYTES,
                        new ResidentOperators<byte[]>(
                                classes, parameters -> new RouterOperator(parameters, number, outlet, own, readers)))
                .setParallelism(stage.width());
    }

    private SingleOutputStreamOperator<byte[]> operatorOf(Stage stage) {
        return operators.get(stage.number() - 1);
    }

    private int readersOf(Stage stage) {
        return stages.stream()
                .filter(other -> other.received().stream().anyMatch(leaf -> leaf.from() == stage.number()))
                .mapToInt(Stage::width)
                .max()
                .orElse(0);
    }

    @SuppressWarnings("unchecked") // Flink's union takes an array.
    private static DataStream<byte[]> union(List<DataStream<byte[]>> streams) {
        return streams.stream().reduce(DataStream::union).orElseThrow();
    }
}
