package dev.mullion.function.sketch;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.hash.RowHash;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Estimates the number of distinct hashes, with {@code 2^precision} registers. */
record HyperLogLog(int precision) implements Sketcher<HyperLogLog.Registers> {
    private static final int MIN_PRECISION = 4;
    private static final int MAX_PRECISION = 24;
    private static final double DEFAULT_ERROR = 0.05;
    private static final int RANK_BITS = 8;

    /** Registers start as a list of their updates, since many groups have few rows. */
    static final class Registers {
        private int[] updates = new int[2];
        private int count;
        private byte @Nullable [] ranks;
    }

    static FunctionDefinition definition() {
        return FunctionDefinition.named("approx_count_distinct")
                .arguments(1, 2)
                .naming((name, arguments) -> Naming.CALL.of(name, arguments.subList(0, 1)))
                .doc("Estimates the number of distinct values that are not null, in little memory. "
                        + "A second argument is the relative standard error, which is otherwise 0.05.")
                .example("SELECT approx_count_distinct(id % 20) FROM range(1000)")
                .aggregate(call -> {
                    Expression value = call.argument(0);
                    Expression hash = Call.of("xxhash64", ScalarType.BIGINT, new Hash(value.type()), value);
                    return Sketched.call(call, new HyperLogLog(precision(call)), hash, ScalarType.BIGINT, false);
                });
    }

    private static int precision(Invocation call) {
        double error = call.count() == 1
                ? DEFAULT_ERROR
                : Parameters.required(call, 1, ScalarType.DOUBLE).doubleValue();
        double precision = Math.ceil(2 * Math.log(1.106 / error) / Math.log(2));
        if (!(precision >= MIN_PRECISION && precision <= MAX_PRECISION)) {
            throw Condition.FAILED_FUNCTION_CALL.error(
                    "The error of %s must lie from 0.0003 to 0.39, and %s does not.", call.name(), error);
        }
        return (int) precision;
    }

    @Override
    public String options() {
        return "precision " + precision;
    }

    @Override
    public Registers create() {
        return new Registers();
    }

    @Override
    public Adder<Registers> open(FlatVector values) {
        long[] hashes = ((LongVector) values).values();
        long stop = 1L << (precision - 1);
        return (registers, row) -> {
            int index = (int) (hashes[row] >>> (Long.SIZE - precision));
            int rank = Long.numberOfLeadingZeros(hashes[row] << precision | stop) + 1;
            update(registers, index << RANK_BITS | rank);
        };
    }

    @Override
    public void merge(Registers registers, Registers source) {
        byte[] others = source.ranks;
        if (others == null) {
            for (int i = 0, count = source.count; i < count; i++) {
                update(registers, source.updates[i]);
            }
            return;
        }
        byte[] ranks = ranks(registers);
        registers.ranks = ranks;
        for (int index = 0; index < ranks.length; index++) {
            ranks[index] = (byte) Math.max(ranks[index], others[index]);
        }
    }

    @Override
    public Long result(Registers registers) {
        return Math.round(RegisterEstimate.likeSpark(ranks(registers)));
    }

    @Override
    public byte[] save(Registers registers) {
        if (registers.ranks != null) {
            return registers.ranks;
        }
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * registers.count);
        bytes.asIntBuffer().put(registers.updates, 0, registers.count);
        return bytes.array();
    }

    @Override
    public Registers load(FlatVector state, int row) {
        Registers registers = new Registers();
        ByteBuffer bytes = Sketcher.bytes(state, row);
        if (bytes.remaining() == 1 << precision) {
            registers.ranks = new byte[1 << precision];
            bytes.get(registers.ranks);
            for (byte rank : registers.ranks) {
                check(rank & 0xFF);
            }
        }
        while (bytes.hasRemaining()) {
            int update = bytes.getInt();
            check(update);
            update(registers, update);
        }
        return registers;
    }

    private void check(int update) {
        if (update >>> RANK_BITS >= 1 << precision || (update & 0xFF) >= Long.SIZE) {
            throw new IllegalArgumentException("a sketch has a register that no hash gives");
        }
    }

    @Override
    public boolean isSmall() {
        return precision <= 10;
    }

    /** The list stays at most half as long in bytes as the registers, so a saved state's length tells which it is. */
    private void update(Registers registers, int update) {
        if (registers.ranks == null && registers.count == (1 << precision) / (2 * Integer.BYTES)) {
            registers.ranks = ranks(registers);
        }
        if (registers.ranks != null) {
            raise(registers.ranks, update);
        } else {
            registers.updates = Growth.ensure(registers.updates, registers.count + 1);
            registers.updates[registers.count++] = update;
        }
    }

    private byte[] ranks(Registers registers) {
        if (registers.ranks != null) {
            return registers.ranks;
        }
        byte[] ranks = new byte[1 << precision];
        for (int i = 0; i < registers.count; i++) {
            raise(ranks, registers.updates[i]);
        }
        return ranks;
    }

    private static void raise(byte[] ranks, int update) {
        if (ranks[update >>> RANK_BITS] < (byte) update) {
            ranks[update >>> RANK_BITS] = (byte) update;
        }
    }

    /** The xxhash64 of a value, but null for null. */
    private record Hash(DataType type) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return new RowHash(List.of(type), true)
                    .apply(arguments, failures)
                    .flatten()
                    .withNulls(arguments.column(0).flatten().nulls());
        }
    }
}
