package dev.mullion.connector.hive.udf;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.io.Serializable;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.jspecify.annotations.Nullable;

/** One call of a Hive function. Such a function reuses its objects, so each thread borrows an instance for a batch. */
final class UdfKernel implements Kernel {
    private static final long serialVersionUID = 1;

    /** @param seed tells the calls of a nondeterministic function apart */
    private record Site(Class<?> type, List<UdfInstance.Argument> arguments, long seed) implements Serializable {}

    private final Site site;
    private final transient Deque<UdfInstance> idle = new ConcurrentLinkedDeque<>();

    private UdfKernel(Site site) {
        this.site = site;
    }

    /** @param rowId ties the call of a nondeterministic function to its place in the plan; the function does not get it */
    static Call bind(Class<?> type, Invocation call, @Nullable Expression rowId) {
        List<UdfInstance.Argument> arguments = new ArrayList<>();
        for (int index = 0; index < call.count(); index++) {
            // Only a generic function can ask for constants.
            boolean isConstant = GenericUDF.class.isAssignableFrom(type)
                    && call.argument(index).columns().isEmpty();
            Literal constant =
                    isConstant ? new Literal(call.constant(index, call.type(index)), call.type(index)) : null;
            arguments.add(new UdfInstance.Argument(call.type(index), constant));
        }
        UdfKernel kernel = new UdfKernel(
                new Site(type, arguments, rowId == null ? 0 : call.context().nextSeed()));
        UdfInstance first = kernel.newInstance(call.name());
        kernel.idle.push(first);
        List<Expression> inputs = new ArrayList<>(call.arguments());
        if (rowId != null) {
            inputs.add(rowId);
        }
        return Call.of(call.name(), first.resultType(), kernel, inputs);
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        UdfInstance instance = idle.poll();
        if (instance == null) {
            instance = newInstance(failures.function());
        }
        try {
            Vector results = instance.apply(arguments);
            idle.push(instance);
            return results;
        } catch (HiveException | RuntimeException | LinkageError | AssertionError e) {
            throw failure(failures.function(), e);
        }
    }

    private UdfInstance newInstance(String name) {
        try {
            return new UdfInstance(site.type, site.arguments);
        } catch (UDFArgumentException e) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("UNEXPECTED_INPUT_TYPE")
                    .error("The function %s does not take these arguments: %s", name, e.getMessage())
                    .causedBy(e);
        } catch (ReflectiveOperationException e) {
            throw failure(name, e).hint("Its class needs a constructor that takes nothing and succeeds.");
        } catch (MullionException unsupportedType) {
            throw unsupportedType;
        } catch (RuntimeException | LinkageError e) {
            throw failure(name, e);
        }
    }

    private static MullionException failure(String name, Throwable thrown) {
        Throwable cause = thrown.getCause();
        boolean isWrapper = thrown instanceof HiveException
                || thrown.getClass() == RuntimeException.class
                || thrown instanceof InvocationTargetException
                || thrown instanceof ExceptionInInitializerError;
        if (isWrapper && cause != null) {
            return failure(name, cause);
        }
        MullionException error = Condition.FAILED_EXECUTE_UDF
                .error(
                        "The function %s failed: %s",
                        name, thrown instanceof HiveException ? thrown.getMessage() : thrown)
                .causedBy(thrown);
        return switch (thrown) {
            case NoClassDefFoundError missing -> error.hint("Name every jar that it needs: USING JAR 'a', JAR 'b'.");
            case InaccessibleObjectException closed ->
                error.hint("Hive's structs need Java's option --add-opens=java.base/java.net=ALL-UNNAMED.");
            default -> error;
        };
    }

    @Override
    public boolean addsNulls() {
        return true;
    }

    @Override
    public boolean needsEachRow() {
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UdfKernel kernel && site.equals(kernel.site);
    }

    @Override
    public int hashCode() {
        return site.hashCode();
    }

    private Object readResolve() {
        return new UdfKernel(site);
    }
}
